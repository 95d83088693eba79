package main

import "testing"

func TestShellQuote(t *testing.T) {
	for word, want := range map[string]string{
		"part-1.ckpt": "part-1.ckpt",
		"1/4":         "1/4",
		"":            "''",
		"*":           "'*'",
		"my count":    "'my count'",
		"a$b;c":       "'a$b;c'",
		"~/count":     "'~/count'",
		"it's":        `'it'\''s'`,
	} {
		if got := shellQuote(word); got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
	}
}
