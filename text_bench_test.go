package nqueens

import (
	"iter"
	"os"
	"slices"
	"strings"
	"testing"
)

// BenchmarkRead reads one huge board, then many small ones, and then many titles.
func BenchmarkRead(b *testing.B) {
	huge, err := Construct(1_000_000)
	if err != nil {
		b.Fatal(err)
	}
	read := func(name string, format Format, boards iter.Seq[Board]) {
		var text strings.Builder
		if err := WriteBoards(&text, format, boards); err != nil {
			b.Fatal(err)
		}
		readAll(b, name+"/"+format.String(), text.String())
	}
	read("huge", FormatList, slices.Values([]Board{huge}))
	for _, format := range []Format{FormatList, FormatGrid, FormatJSON} {
		read("many", format, Solutions(11))
	}
	titles, err := os.ReadFile("testdata/titles.txt")
	if err != nil {
		b.Fatal(err)
	}
	readAll(b, "titles", strings.Repeat(string(titles), 100))
}

func readAll(b *testing.B, name, text string) {
	b.Run(name, func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			for _, err := range ReadBoards(strings.NewReader(text), FormatAuto) {
				if err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
