// Package icons holds the application's pictures.
package icons

import (
	_ "embed"

	"fyne.io/fyne/v2"
)

//go:embed crucis.png
var crucis []byte

// App is the application's icon: two predictions that cross. It is crucis.svg at 256 pixels, since Fyne does not scale SVG strokes.
var App = fyne.NewStaticResource("crucis.png", crucis)
