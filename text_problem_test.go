package nqueens

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var textBlocked = Problem{N: 4, Blocked: []Square{{0, 0}, {1, 1}, {3, 2}}}

var readableProblems = map[string]Problem{
	"#...\n.#..\n....\n..#.": textBlocked,
	"#":                      {N: 1, Blocked: []Square{{0, 0}}},
	"##\n..":                 {N: 2, Blocked: []Square{{0, 0}, {0, 1}}},
	"XQ\n..":                 {N: 2, Queens: []Square{{0, 1}}, Blocked: []Square{{0, 0}}},
	"X#\n.X":                 {N: 2, Queens: []Square{{0, 0}, {1, 1}}, Blocked: []Square{{0, 1}}},
	"QQ\n..":                 {N: 2, Queens: []Square{{0, 0}, {0, 1}}},
	"-1 -1 -1 3 1 -1 -1 -1":  nauck,

	"letting n = 8\nletting init = [[3, 3], [4, 1]]":                                              nauck,
	"language ESSENCE' 1.0\n$ Nauck, 1850\nletting init be [[3,3], $ d5\n[4,1],\n]letting n be 8": nauck,
	"letting n = 4\nletting blocks = [[1,1],[2,2],[4,3]]\nletting init = []":                      textBlocked,

	"num(1). num(2). num(3). num(4). block(1,1). block(2,2). block(4,3).":                                 textBlocked,
	"% block(3,3).\n#const n=4.\nnum(1..n). %* two\nblock(3,1). *%\nblock(1,1).block(2, 2).\nblock(4,3).": textBlocked,
	"num(2;1). block(1,1..2). queen(2,1).":                                                                {N: 2, Queens: []Square{{1, 0}}, Blocked: []Square{{0, 0}, {0, 1}}},

	`{"queens": [{"row": 3, "col": 3}, {"col": 1, "row": 4}], "blocked": null, "N": 8}`: nauck,
	"\ufeff{\"n\": 0}\r\n": {},
}

func TestParseProblem(t *testing.T) {
	for text, want := range readableProblems {
		got, err := ParseProblem(text)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

var unreadableProblems = []struct {
	text  string
	kind  error
	cause string
}{
	{"", ErrInvalid, "no board found"},
	{"XX..\n....\n....\n....", ErrInvalid, "# for a blocked square"},
	{"Q\n\nQ", ErrInvalid, "line 3 starts a second board"},
	{"letting init = [[0,0]]", ErrInvalid, "n is not given"},
	{"letting n = -1", ErrInvalid, "negative, on line 1"},
	{"letting n = 4\nletting n = 5", ErrInvalid, `line 2 defines "n" a second time`},
	{"letting n = 4\nletting diags = [[1,0]]", ErrInvalid, "line 2: expected n, init or blocks"},
	{"letting n = 4\nletting blocks = [[0,1]]", ErrInvalid, "line 2: (0, 1) is off the board"},
	{"letting init = [\n[4,1]]\nletting n = 4", ErrInvalid, "line 2: (4, 1) is off the 4×4 board"},
	{"letting n = 4\nletting init = [[1,1],\n", ErrInvalid, `line 2: expected "]", and found the end`},
	{"letting n = 4 num(1..5).", ErrInvalid, "both 4 and 5"},
	{"num(1). num(3).", ErrInvalid, "3 comes where 2 is due"},
	{"num(0..3).", ErrInvalid, "0 comes where 1 is due"},
	{"num(4..1).", ErrInvalid, "empty"},
	{"num(1..4).\nblock(1,X) :- num(X).", ErrInvalid, "line 2: expected a whole number"},
	{"num(1..4). %* block(1,1).", ErrInvalid, "never closed"},
	{`{}`, ErrInvalid, `"n" is missing`},
	{`{"n": null}`, ErrInvalid, "whole number"},
	{`{"n": "4"}`, ErrInvalid, "whole number"},
	{`{"n": 4.5}`, ErrInvalid, "whole number"},
	{`{"n": 4, "n": 5}`, ErrInvalid, "repeated"},
	{"{\"n\": 4,\n\"blocks\": []}", ErrInvalid, `line 2: the field "blocks" is unknown`},
	{`{"n": 4, "queens": [{"row": 1}]}`, ErrInvalid, `"col" is missing`},
	{`{"n": 4, "queens": [[1, 1]]}`, ErrInvalid, "expected an object"},
	{`{"n": 4, "queens": 1}`, ErrInvalid, "expected a list"},
	{`{"n": 4} {"n": 5}`, ErrInvalid, "text follows"},
	{`{"n": 4`, ErrInvalid, "line 1"},
	{`{"n": 1000000000}`, ErrTooLarge, "limit is 100000000"},
	{"letting n = 99999999999999999999", ErrTooLarge, "limit is 100000000"},
	{"num(1..2000000000).", ErrTooLarge, "limit is 100000000"},
	{"num(1..99999). block(1..99999,1..99999).", ErrTooLarge, "squares in ranges"},
}

func TestParseProblemRefuses(t *testing.T) {
	for _, c := range unreadableProblems {
		t.Run(c.text, func(t *testing.T) {
			_, err := ParseProblem(c.text)
			wantTextError(t, err, c.kind, c.cause)
		})
	}
}

func FuzzParseProblem(f *testing.F) {
	for text := range readableProblems {
		f.Add(text)
	}
	for _, c := range unreadableProblems {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParseProblem(text)
		if errors.Is(err, ErrInvalid) || errors.Is(err, ErrTooLarge) {
			return
		}
		var written strings.Builder
		if err := errors.Join(err, WriteProblem(&written, FormatJSON, p)); err != nil {
			t.Fatal(err)
		}
		if back, err := ParseProblem(written.String()); !cmp.Equal(p, back) {
			t.Fatalf("%v reads back as %v, %v", p, back, err)
		}
	})
}
