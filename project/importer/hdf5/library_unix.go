//go:build !windows

package hdf5

import "github.com/ebitengine/purego"

// names lists the library as Debian, other Linux systems and Homebrew call it.
var names = []string{
	"libhdf5_serial.so", "libhdf5_serial.so.320", "libhdf5_serial.so.310", "libhdf5_serial.so.200", "libhdf5_serial.so.103",
	"libhdf5.so", "libhdf5.so.320", "libhdf5.so.310", "libhdf5.so.200", "libhdf5.so.103",
	"libhdf5.dylib", "/opt/homebrew/lib/libhdf5.dylib", "/usr/local/lib/libhdf5.dylib",
}

func loadLibrary(path string) (uintptr, error) { return purego.Dlopen(path, purego.RTLD_NOW) }

func symbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }
