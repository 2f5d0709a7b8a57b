package hdf5

import "golang.org/x/sys/windows"

// names lists the library as the HDF Group and MSYS2 call it.
var names = []string{"hdf5.dll", "libhdf5-320.dll", "libhdf5-310.dll"}

func loadLibrary(path string) (uintptr, error) {
	handle, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	return uintptr(handle), err
}

func symbol(library uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(library), name)
}
