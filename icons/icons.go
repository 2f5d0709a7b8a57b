// Package icons holds the application's pictures.
package icons

import (
	_ "embed"

	"fyne.io/fyne/v2"
)

//go:embed crucis.svg
var crucis []byte

// App is the application's icon: two predictions that cross.
var App = fyne.NewStaticResource("crucis.svg", crucis)
