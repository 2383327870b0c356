#!/usr/bin/env bash
# Builds a release in dist/: an archive for each system, a .deb for each Linux, and checksums.
#
#   deploy/release.sh VERSION [OS/ARCH ...]
set -euo pipefail
cd "$(dirname "$0")/.."

nfpm=github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0
package=example.com/arcade/arcade

if [[ ! ${1-} =~ ^v?[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]]; then
	echo "usage: deploy/release.sh VERSION [OS/ARCH ...], with a VERSION such as 1.0.0 or 1.1.0-rc.1" >&2
	exit 2
fi
version=${1#v}
commit=$(git rev-parse HEAD 2>/dev/null || true)
shift
(($#)) || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

if [[ $* == *windows* ]] && ! command -v zip >/dev/null; then
	echo "the archive for Windows needs zip, which is not installed" >&2
	exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out=$work/out
mkdir "$out"
umask 022

for target; do
	os=${target%/*} arch=${target#*/}
	name=arcade_${version}_${os}_$arch
	echo "building $name" >&2
	mkdir "$work/$name"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath \
		-ldflags="-s -w -X $package.version=$version -X $package.commit=$commit" -o "$work/$name/" ./cmd/arcade
	go run ./cmd/arcade-notices "$work/$name"/arcade* "$work/$name/NOTICES.txt"
	cp -R LICENSE README.md docs "$work/$name"
	if [[ $os == linux ]]; then
		cp deploy/arcade.service deploy/arcade.env "$work/$name"
		# To Debian, 1.1.0~rc.1 comes before 1.1.0.
		ARCH=$arch VERSION=$(tr - '~' <<<"$version") BUILT=$work/$name go run "$nfpm" package \
			--config deploy/deb/nfpm.yaml --packager deb --target "$out/arcade_${version}_$arch.deb" >/dev/null
	fi
	if [[ $os == windows ]]; then
		(cd "$work" && zip -qr "$out/$name.zip" "$name")
	else
		tar -C "$work" --owner=0 --group=0 --numeric-owner -czf "$out/$name.tar.gz" "$name"
	fi
done

sum=(sha256sum)
command -v sha256sum >/dev/null || sum=(shasum -a 256)
(cd "$out" && "${sum[@]}" arcade_* >"$work/sums" && mv "$work/sums" "arcade_${version}_checksums.txt")
mkdir -p dist
mv "$out"/* dist/
ls dist/arcade_"$version"_*
