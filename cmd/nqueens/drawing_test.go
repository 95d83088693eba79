package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryPictureHasTheLibrarysDrawing(t *testing.T) {
	const puzzle = `{"n": 5, "queens": [{"row": 2, "col": 2}], "blocked": [{"row": 0, "col": 1}]}`
	library := runLine(t, "one 1 -format svg", "").Out
	shapes := regexp.MustCompile(`(?s)<pattern id="chequer".*id="queen".*id="blocked".*?</g>`).FindString(library)
	if shapes == "" {
		t.Fatalf("no shapes in %s", library)
	}
	reference := regexp.MustCompile(`(?:href="|url\()#([a-z-]+)[")]`)
	for _, line := range []string{
		"count - -by-square -format svg", "trace - -format svg", "trace - -format svg -strategy fewest",
		"trace - -format html",
	} {
		picture := runLine(t, line, puzzle).Out
		for _, part := range []string{shapes, `fill="#1f1b18"`, `href="#queen"`, `href="#blocked"`} {
			if !strings.Contains(picture, part) {
				t.Errorf("%s lacks %s", line, part)
			}
		}
		for _, match := range reference.FindAllStringSubmatch(picture, -1) {
			if !strings.Contains(picture, `id="`+match[1]+`"`) {
				t.Errorf("%s uses the shape %s, which it does not define", line, match[1])
			}
		}
	}
}
