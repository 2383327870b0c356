# deploy/release.sh fills in the variables, and runs nfpm from the top of the repository.
name: arcade
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: games
priority: optional
depends: [init-system-helpers]
maintainer: The Arcade project <arcade@example.com>
description: |-
  games server that people play over SSH
  Snake and other games in any terminal, with leaderboards, daily
  challenges and duels.
contents:
  - src: ${BUILT}/arcade
    dst: /usr/bin/arcade
    expand: true
    file_info: {mode: 0755}
  - src: deploy/arcade.service
    dst: /usr/lib/systemd/system/arcade.service
    file_info: {mode: 0644}
  # It may come to hold a database's password.
  - src: deploy/arcade.env
    dst: /etc/arcade/arcade.env
    type: config|noreplace
    file_info: {mode: 0600}
  - src: ${BUILT}/NOTICES.txt
    dst: /usr/share/doc/arcade/copyright
    expand: true
    file_info: {mode: 0644}
  - src: docs/*.md
    dst: /usr/share/doc/arcade/
    file_info: {mode: 0644}
scripts:
  postinstall: deploy/deb/postinst
  preremove: deploy/deb/prerm
  postremove: deploy/deb/postrm
