// Package locale keeps Fyne from logging an error at start-up where no language
// is set, as on most clusters; that would land in every command's standard error.
// Packages are initialised in order of their paths, so this runs before Fyne's.
package locale

import (
	"cmp"
	"os"
	"runtime"
)

func init() {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), "C")
	if runtime.GOOS == "linux" && (name == "POSIX" || name == "C" || len(name) > 1 && name[:2] == "C.") {
		_ = os.Setenv("LC_ALL", "en_US.UTF-8") // failing only brings the message back
	}
}
