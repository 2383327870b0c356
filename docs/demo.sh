#!/bin/sh
# Films demo.gif: a script plays the real arcade over SSH, in a terminal emulator.
# It needs the font DejaVu Sans Mono (fonts-dejavu-core on Debian).
set -eu
cd "$(dirname "$0")/.."
ARCADE_WRITE_DEMO=$PWD/docs/demo.gif go test -count=1 -run '^TestDemo$' ./arcade/e2e
