package format

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

type pyPhotometryHeader struct {
	Subject any       `json:"subject_ID"`
	Start   string    `json:"date_time"`
	Mode    string    `json:"mode"`
	Rate    float64   `json:"sampling_rate"`
	Volts   []float64 `json:"volts_per_division"`
	Version any       `json:"version"` // a number at first, and later text
	Analog  int       `json:"n_analog_signals"`
	Digital int       `json:"n_digital_signals"`
}

// wordsPerSample also fills in what early headers leave out.
func (h *pyPhotometryHeader) wordsPerSample() (int, error) {
	var major, minor int
	version := fmt.Sprint(h.Version)
	h.Analog, h.Digital = cmp.Or(h.Analog, 2), cmp.Or(h.Digital, 2)
	if _, err := fmt.Sscanf(version+".0", "%d.%d", &major, &minor); err != nil || major > 1 || major == 1 && minor > 1 || h.Analog < 1 || h.Analog > 3 {
		return 0, fmt.Errorf("it is of pyPhotometry %s with %d channels, and Crucis knows up to version 1.1 and 3 channels; save it as CSV", version, h.Analog)
	} else if major == 1 && minor == 1 && strings.Contains(h.Mode, "pulsed") {
		return 2, nil // with the light on, and then off
	}
	return 1, nil
}

// ReadPyPhotometry reads a .ppd file: a JSON header, then 16-bit words that take turns between the channels.
// A word's upper 15 bits are a sample and its lowest a digital line.
func ReadPyPhotometry(data []byte) (*Contents, error) {
	var h pyPhotometryHeader
	if len(data) < 2 || len(data) < 2+int(binary.LittleEndian.Uint16(data)) ||
		json.Unmarshal(data[2:2+int(binary.LittleEndian.Uint16(data))], &h) != nil || !(h.Rate >= 0.1) || len(h.Volts) == 0 {
		return nil, errors.New("its pyPhotometry header is damaged; copy the file again")
	}
	data = data[2+int(binary.LittleEndian.Uint16(data)):]
	words, err := h.wordsPerSample()
	if err != nil {
		return nil, err
	}
	frame := 2 * words * h.Analog
	times := Regular(len(data)/frame, 0, h.Rate)
	if len(times) < 2 {
		return nil, errors.New("it has no samples")
	}
	c := &Contents{Format: PyPhotometry, Program: h.Mode}
	if c.Start, _ = time.Parse("2006-01-02T15:04:05", h.Start); h.Subject != nil {
		c.Animal = fmt.Sprint(h.Subject)
	}
	if len(data)%frame != 0 {
		c.note("it breaks off within its last sample, which is left out")
	}
	for k := range h.Analog {
		word := func(i, which int) uint16 { return binary.LittleEndian.Uint16(data[i*frame+2*(k*words+which):]) }
		values, volts := make([]float64, len(times)), h.Volts[k%len(h.Volts)]
		for i := range values {
			level := int(word(i, 0) >> 1)
			if words == 2 {
				level -= int(word(i, 1) >> 1)
			}
			values[i] = float64(level) * volts
		}
		channel := NewChannel("analog "+strconv.Itoa(k+1), times, values)
		if channel.Unit = "V"; len(channel.Times) < len(times) {
			return nil, errors.New("its pyPhotometry header is damaged; copy the file again")
		}
		c.Channels = append(c.Channels, channel)
		if pulses := edges("digital "+strconv.Itoa(k+1), times, func(i int) bool { return word(i, 0)&1 == 1 }); pulses != nil && k < h.Digital {
			c.Events = append(c.Events, *pulses)
		}
	}
	return c, nil
}
