package importer

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"crucis/project/importer/hdf5"
)

func write(t testing.TB, folder, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o700))
	must(0, os.WriteFile(path, content, 0o600))
	return path
}

// pyPhotometry is 30 samples at 10 Hz. Channel k reads 100 k + 50 divisions, and digital 1 is high for the last five in each ten.
func pyPhotometry(version, mode string, words int) []byte {
	header := fmt.Sprintf(`{"subject_ID": "m1_VTA", "date_time": "2020-01-02T03:04:05", "mode": %q, "sampling_rate": 10, "volts_per_division": [0.01, 0.02], "version": %s}`, mode, version)
	data := append(binary.LittleEndian.AppendUint16(nil, uint16(len(header))), header...)
	for i := range 30 {
		for k := range 2 {
			for _, level := range [][]int{{100*k + 50}, {100*k + 57, 7}}[words-1] {
				data = binary.LittleEndian.AppendUint16(data, uint16(level<<1|(1-k)*(i%10/5)))
			}
		}
	}
	return data
}

const pyControlOld = "I Experiment name  : e\nI Subject ID : m1\nI Start date : 2020/01/02 03:04:20\n\nS {'wait': 1, 'reward': 2}\n\nE {\"poke\": 3}\n\n" +
	"D 0 1\nP 5 D 7 3\nD 1500 3\nD 1501 2\nV -1 n 1\n"

const medPCHeader = "File: x\r\n\r\nStart Date: 01/02/20\r\nEnd Date: 01/02/20\r\nSubject: %s\r\nGroup: g\r\nStart Time:  9:00:00\r\nEnd Time:  9:10:00\r\nMSN: task\r\nB:   3.000\r\n"

func medPC(subject string, arrays ...[]float64) (text string) {
	text = fmt.Sprintf(medPCHeader, subject)
	for k, array := range arrays {
		text += string(rune('C'+k)) + ":"
		for i, x := range array {
			if i%5 == 0 {
				text += fmt.Sprintf("\r\n%6d:", i)
			}
			text += fmt.Sprintf("%13.3f", x)
		}
		text += "\r\n"
	}
	return text
}

func unlabelledMedPC(marker string) string {
	return "1\n2\n20\n1\n2\n20\nrat\ntask\ng\n1\n9\n00\n00\n9\n10\n00\n22\n4\n" + marker + "\n1\n4\n" + strings.Repeat("1\n", 24) + "0\n-3\n1.5\n200.25\n590\n" + strings.Repeat("0\n", 24)
}

// tdtBlock has a stream of 0 to 199 at 10 Hz in four pieces, and three events with two codes.
func tdtBlock() (index, samples []byte) {
	record := func(words, kind int32, name string, time float64, payload uint64) {
		var label [4]byte
		copy(label[:], name)
		for _, field := range []any{words, kind, label, uint16(1), uint16(0), 1.6e9 + time, payload, int32(0), float32(10)} {
			index = must(binary.Append(index, binary.LittleEndian, field))
		}
	}
	record(0, 0, "", 0, 0)
	record(10, 0x8801, "\x01", 0, 0)
	for piece := range 4 {
		record(60, 0x8101, "465A", 1+5*float64(piece), uint64(len(samples)))
		for i := range 50 {
			samples = binary.LittleEndian.AppendUint32(samples, math.Float32bits(float32(50*piece+i)))
		}
		if piece > 0 {
			record(10, 0x101, "PtC0", 5*float64(piece), math.Float64bits(float64(piece%2)))
		}
	}
	record(10, 0x8801, "\x02", 21, 0)
	return index, samples
}

func interleaved(header string, row func(i int) string) []byte {
	for i := range 90 {
		header += row(i)
	}
	return []byte(header)
}

// madeUp maps a file's name to its content and to what inspecting it must say.
func madeUp() map[string][2]string {
	const ramp = " 200 1.000000-20.900000 99.500000"
	kept := func(name string) string { return string(must(os.ReadFile("testdata/" + name))) }
	index, _ := tdtBlock()
	analog := "pyphotometry[analog 1 30 0.000000-2.900000 0.500000 analog 2 30 0.000000-2.900000 3.000000] [{digital 1 3}]"
	return map[string][2]string{
		"old.ppd":    {string(pyPhotometry("0.2", "2 colour time div.", 1)), analog},
		"pulsed.ppd": {string(pyPhotometry(`"1.1.0"`, "2EX_2EM_pulsed", 2)), analog},
		"cut.ppd":    {string(pyPhotometry("0.3", "", 1)) + "x", "breaks off within its last sample"},
		"future.ppd": {string(pyPhotometry(`"1.2"`, "", 1)), "knows up to version 1.1"},
		"old.txt":    {pyControlOld, "pycontrol[] [{wait 1} {poke 1} {reward 1}]"},
		"cut.txt":    {pyControlOld + "D 2000 1", `breaks off within its last line, "D 2000 1"`},
		"bad.txt":    {pyControlOld + "D 2000 9\n", `line 14, "D 2000 9": it is not a time and a known state or event`},
		"new.tsv":    {"time\ttype\tsubtype\tcontent\n0.000\tinfo\tsubject_id\tm1\n0.5\tstate\t\twait\n1.5\tevent\tsync\trsync\n2\tprint\ttask\thello\n", "pycontrol[] [{wait 1} {rsync 1}]"},
		"beside":     {medPC("a", []float64{100, 900, 900, 30000, 59000, 0, 0}, []float64{1, 2, 1, 2, 1, 0, 0}), "[{code 1 3} {code 2 2}] [beside: are its times in ticks of 10 ms?"},
		"packed":     {medPC("a", []float64{12.62, 12.1, 700.62, 5900.62, -987.987, 3}), "[{code 620 3} {code 100 1}] [packed: are its times in ticks of 100 ms?"},
		"two":        {medPC("a", []float64{1.5, 2.25, 599}) + medPC("b", []float64{3.5, 4.75, 500, 501}), "[{C 7}]"},
		"cut":        {strings.TrimSuffix(medPC("a", []float64{1.5, 2.25, 300, 400, 500, 599.125}), "25\r\n"), `breaks off within its last line, "5:      599.1"`},
		"plain.med":  {unlabelledMedPC(".3"), "[{B 3}]"},
		"future.med": {unlabelledMedPC(".4"), "knows only Med-PC's format marker .3"},
		"block.tsq":  {string(index), "[{PtC0 1 2} {PtC0 0 1}] [block.tsq: the block is incomplete: the .tev file, which holds the samples of 465A, is missing"},
		"standard.nwb": {kept("standard.nwb"), "nwb[fibres 1" + ramp + " fibres 2 200 1.000000-20.900000 199.000000 linked" + ramp + " dff" + ramp +
			"] [{unit 3 3} {unit 8 2} {tone 2} {reward 1} {licks 3} {trials.start_time 2} {trials.stop_time 2}]"},
		"future.nwb":   {kept("future.nwb"), `its NWB version is "3.0.0"`},
		"six.doric":    {kept("six.doric"), "doric[AIN01xAOUT01-LockIn" + ramp + " LockInAOUT02/AIN01 (405) 200 1.050000-20.950000 99.500000] [{DigitalIO/DIO01 4}]"},
		"five.doric":   {kept("five.doric"), "doric[AIn-1 - Dem (AOut-1)" + ramp + "]"},
		"nested.mat":   {kept("nested.mat"), "mat[rec.raw.dff 200 untimed 99.500000] [] [nested.mat does not say in what unit its times are; choose it] [nested.mat: rec.cube is left out"},
		"nested73.mat": {kept("nested73.mat"), "mat[rec.raw.dff 200 untimed 99.500000]"},
		"rig.mat": {kept("rig.mat"), "b-calm[] [{sound 1 1} {sound 1 (second) 1} {valve 3 1} {lick 3 1} {sound 2 1} {withheld valve 3 1} " +
			"{background reward 1} {session end 1}] [] []"},
		"four.mat":  {"\x00\x00\x00\x00\x01\x00\x00\x00", "does not begin as a .mat file"},
		"pairs.npy": {kept("pairs.npy"), "npy[pairs(:,2) 200 untimed 0.004530]"},
		"rwd.csv": {string(interleaved("{\"Light\":{\"Led410\":true;\"Led470\":true};\"Fps\":20.0},\nTimeStamp,Events,CH1-410,CH1-470,\n", func(i int) string {
			return fmt.Sprintf("%d.000,%s,%d.5,%d.5,\n", 100*i, map[int]string{60: "Input1*2*0;"}[i], i%3, i%5)
		})), "rwd[CH1-410 90 0.000000-8.900000 1.500000 CH1-470 90 0.000000-8.900000 2.500000] [{Input1*2*0 1}]"},
		"flags.csv": {string(interleaved("FrameCounter,Timestamp,Flags,Region0G\n", func(i int) string {
			return fmt.Sprintf("%d,%.1f,%d,0.%d\n", i, 50+float64(i)/10, []int{16, 18, 17, 274}[min(i, 1+(i+1)%2+2*(i%2)*(i/80))], 1+i%2+2*(i/45))
		})), "neurophotometrics[Region0G 415 nm 44 50.200000-58.800000 0.200000 Region0G 470 nm 45 50.100000-58.900000 0.302222]"},
		"lost frame.csv": {string(interleaved("", func(i int) string {
			return map[bool]string{true: fmt.Sprintf("%d.5 %d %d.5 \n", 5e7+25*i, 1000+7*i, 600+30*(i%3))}[i != 70]
		})), "column 3 light 2 29 50000.025500-50002.200500 630.500000 column 3 light 3 30 50000.050500-50002.225500 660.500000]"},
		"two clocks.csv": {string(interleaved("time 470,green,time 405,violet\n", func(i int) string {
			return fmt.Sprintf("%d.0,%d.5,%d.25,%d.5\n", i, i%3, i, i%5)
		})), "[green 90 0.000000-89.000000 1.500000 violet 90 0.250000-89.250000 2.500000]"},
	}
}

func TestEachFormat(t *testing.T) {
	for name, file := range madeUp() {
		if got := inspected(t, write(t, t.TempDir(), name, []byte(file[0]))); !strings.Contains(got, file[1]) {
			t.Errorf("%s gives\n%s\nwant\n%s", name, got, file[1])
		}
	}
}

func TestAWholeTDTBlock(t *testing.T) {
	folder := t.TempDir()
	index, samples := tdtBlock()
	write(t, folder, "b.tsq", index)
	for says, kept := range map[string]int{"[465A 200 1.000000-20.900000 99.500000]": 800, "breaks off, so 465A ends at 16.0 s": 799} {
		if write(t, folder, "b.tev", samples[:kept]); !strings.Contains(inspected(t, folder), says) {
			t.Errorf("got %s, want %s", inspected(t, folder), says)
		}
	}
}

func TestNestedVariablesAreAlikeInBothVersions(t *testing.T) {
	for _, name := range []string{"nested.mat", "nested73.mat"} {
		f := must(Open("testdata/" + name))
		events := must(f.Read(t.Context(), &Mapping{Layout: Events, Time: "rec.trials.onset", Name: "rec.trials.type", Unit: "ms"}))[0].Events
		if got := fmt.Sprint(f.column("rec.notes").Cells, events[0].Name, events[0].Times, events[1].Name, events[1].Times); got != "[a b]tone[0.003 0.012]light[0.008]" {
			t.Errorf("%s gives %s", name, got)
		}
		if _, err := f.Read(t.Context(), &Mapping{Layout: Events, Time: "rec.raw.time", Name: "rec.trials.type", Unit: "s"}); !IsQuestion(err) {
			t.Errorf("variables of unequal length give %v", err)
		}
	}
}

func TestAMissingHDF5LibraryIsNamed(t *testing.T) {
	t.Setenv("CRUCIS_HDF5", filepath.Join(t.TempDir(), "none.so"))
	if got := inspected(t, "testdata/six.doric"); !strings.Contains(got, "needs the HDF5 library") {
		t.Errorf("got %s", got)
	}
}

// The library is not ours to fuzz, but whatever it does with a damaged file must end in a report or a message.
func TestDamagedHDF5FilesDoNotEndTheProgram(t *testing.T) {
	defer func(usual time.Duration) { hdf5.Patience = usual }(hdf5.Patience)
	hdf5.Patience = 2 * time.Second
	random, refused := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 60 {
		name := []string{"standard.nwb", "six.doric", "nested73.mat"}[i%3]
		content := must(os.ReadFile("testdata/" + name))
		for range 1 + i/2 {
			content[600+random.IntN(len(content)-600)] = byte(random.Uint32())
		}
		if _, err := Inspect(t.Context(), write(t, t.TempDir(), name, content[:len(content)-i%2*i%7])); err != nil {
			refused++
		}
	}
	if refused < 20 {
		t.Errorf("only %d of 60 damaged files were refused", refused)
	}
}

func FuzzFormats(f *testing.F) {
	for name, file := range madeUp() {
		if !strings.Contains(file[0][:min(len(file[0]), 600)], hdf5.Signature) {
			f.Add(filepath.Ext(name), []byte(file[0]))
		}
	}
	_, samples := tdtBlock()
	folder := f.TempDir()
	write(f, folder, "f.tev", samples)
	f.Fuzz(func(t *testing.T, ending string, content []byte) {
		if !slices.Contains(endings, ending) {
			ending = ""
		}
		if bytes.Contains(content, []byte(hdf5.Signature)) {
			t.Skip()
		}
		path := write(t, folder, "f"+ending, content)
		if got := inspected(t, path) + planned(t, path); strings.Contains(got, "an internal error") {
			t.Fatal(got)
		}
	})
}
