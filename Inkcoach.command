#!/bin/sh
# On macOS a double click, and on Linux the menu entry, runs this: install if need be, then `inkcoach open`.
here=$(dirname "$0")
"$here/scripts/install" && "$here/.venv/bin/inkcoach" open "$@" && exit
printf 'Press Enter to close.'
read -r _
exit 1
