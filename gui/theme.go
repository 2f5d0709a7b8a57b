package gui

import (
	"image/color"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Appearances that the user can choose.
const (
	followSystem = "Follow the system"
	light        = "Light"
	dark         = "Dark"
)

// sidebarColour is the ground of the project tree and the status bar.
const sidebarColour fyne.ThemeColorName = "sidebar"

// compact is Fyne's theme, denser and with quieter colours.
type compact struct {
	fyne.Theme
	appearance string
}

// palette gives each colour in light and in dark.
var palette = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:        {0xFFFFFF, 0x1B1E23},
	theme.ColorNameOverlayBackground: {0xFFFFFF, 0x24282F},
	theme.ColorNameMenuBackground:    {0xF3F5F8, 0x2A2F37},
	sidebarColour:                    {0xF3F5F8, 0x24282F},
	theme.ColorNameForeground:        {0x1D232B, 0xE6E9ED},
	theme.ColorNamePlaceHolder:       {0x667080, 0x98A2B0},
	theme.ColorNameDisabled:          {0x8A93A0, 0x77808C},
	theme.ColorNamePrimary:           {0x1F66A8, 0x3F8FD8},
	theme.ColorNameButton:            {0xE8ECF1, 0x343A44},
	theme.ColorNameInputBackground:   {0xF0F3F6, 0x2C313A},
	theme.ColorNameInputBorder:       {0xB4BDC9, 0x59616E},
	theme.ColorNameSeparator:         {0xDDE2E8, 0x373D47},
	theme.ColorNameError:             {0xC0261C, 0xFF8078},
	theme.ColorNameWarning:           {0x9A5B00, 0xF0B04F},
	theme.ColorNameSuccess:           {0x0B7A55, 0x4CC79A},
}

func (c compact) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch c.appearance {
	case light:
		variant = theme.VariantLight
	case dark:
		variant = theme.VariantDark
	}
	pair, own := palette[name]
	if !own {
		return c.Theme.Color(name, variant)
	}
	hex := pair[1]
	if variant == theme.VariantLight {
		hex = pair[0]
	}
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// fixedWidth takes the place of Fyne's, whose underscores are cut off at this size.
var fixedWidth = fyne.NewStaticResource("LiberationMono.ttf", liberationmonoregular.TTF)

func (c compact) Font(style fyne.TextStyle) fyne.Resource {
	if style.Monospace {
		return fixedWidth
	}
	return c.Theme.Font(style)
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText: 13, theme.SizeNameCaptionText: 11.5, theme.SizeNameSubHeadingText: 15, theme.SizeNameHeadingText: 21,
	theme.SizeNamePadding: 3, theme.SizeNameInnerPadding: 5, theme.SizeNameInlineIcon: 17, theme.SizeNameLineSpacing: 2,
	theme.SizeNameInputRadius: 4, theme.SizeNameScrollBar: 10, theme.SizeNameScrollBarSmall: 5,
}

func (c compact) Size(name fyne.ThemeSizeName) float32 {
	if size, own := sizes[name]; own {
		return size
	}
	return c.Theme.Size(name)
}

// stillApp has no animations. Without a graphics card, a fading cursor alone would keep a core busy.
type stillApp struct{ fyne.App }

type stillSettings struct{ fyne.Settings }

func (a stillApp) Settings() fyne.Settings { return stillSettings{a.App.Settings()} }
func (stillSettings) ShowAnimations() bool { return false }
