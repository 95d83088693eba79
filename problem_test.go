package nqueens

import (
	"errors"
	"strings"
	"testing"
)

func TestProblemValidate(t *testing.T) {
	for _, test := range []struct {
		p     Problem
		want  error
		names string
	}{
		{Problem{}, nil, ""},
		{Problem{N: MaxSize}, nil, ""},
		{Problem{N: 2, Queens: []Square{{0, 0}, {1, 1}}, Blocked: []Square{{0, 0}}}, nil, ""},
		{Problem{N: -3}, ErrInvalid, "n = -3"},
		{Problem{N: MaxSize + 1}, ErrTooLarge, "n = 100000001, and the limit is 100000000"},
		{Problem{N: 4, Queens: []Square{{4, 0}}}, ErrInvalid, "queen (4, 0) is off the 4×4 board"},
		{Problem{N: 4, Blocked: []Square{{0, -1}}}, ErrInvalid, "blocked square (0, -1)"},
	} {
		if err := test.p.Validate(); !errors.Is(err, test.want) || err != nil && !strings.Contains(err.Error(), test.names) {
			t.Errorf("%+v: got %v, want %v naming %q", test.p, err, test.want, test.names)
		}
	}
}
