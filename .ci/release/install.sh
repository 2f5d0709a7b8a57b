#!/bin/sh
# Installs the Crucis beside this script under a prefix, by default ~/.local. With --remove, takes it away again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
remove=''
[ "${1:-}" != --remove ] || { remove=yes; shift; }
mkdir -p "${1:-$HOME/.local}"
prefix=$(cd "${1:-$HOME/.local}" && pwd)
[ "$prefix" != "$here" ] || { echo "Choose a folder other than this one." >&2; exit 1; }
entry=share/applications/org.crucis.workbench.desktop

rm -rf "$prefix/lib/crucis" "$prefix/share/doc/crucis"
rm -f "$prefix/bin/crucis" "$prefix/$entry" "$prefix/share/mime/packages/org.crucis.workbench.xml" \
	"$prefix/share/icons/hicolor/256x256/apps/org.crucis.workbench.png"
if [ -z "$remove" ]; then
	for folder in bin lib share; do
		[ ! -d "$here/$folder" ] || { mkdir -p "$prefix/$folder"; cp -R "$here/$folder/." "$prefix/$folder"; }
	done
	# A desktop's PATH may lack the prefix.
	{ grep -v '^Exec=' "$here/$entry"; printf 'Exec="%s/bin/crucis" %%f\n' "$prefix"; } >"$prefix/$entry"
	echo "Installed. Start Crucis from the applications menu, or type $prefix/bin/crucis"
fi
# Where these are missing, the desktop notices at the next login.
update-mime-database "$prefix/share/mime" 2>/dev/null || true
update-desktop-database "$prefix/share/applications" 2>/dev/null || true
