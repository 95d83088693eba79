package main

import (
	"embed"
	"encoding/json"
	"hash/crc32"
	"html/template"
	"io"
	"regexp"

	"github.com/nqueens/nqueens"
)

const maxLessonSteps = 100_000

//go:embed lesson
var lessonFiles embed.FS

// render fills in a template of the lesson folder. It parses on use, so that other commands start no slower.
func render[Data *lesson | *loop](w io.Writer, name string, data Data) error {
	t, err := template.New(name).
		Funcs(template.FuncMap{"style": inlineStyle, "module": inlineModule}).
		ParseFS(lessonFiles, "lesson/"+name, "lesson/shapes.svg")
	if err != nil {
		return err
	}
	return t.Execute(w, data)
}

func inlineStyle(name string) (template.CSS, error) {
	style, err := lessonFiles.ReadFile("lesson/" + name)
	return template.CSS(style), err
}

// inlineModule drops a module's imports, as the page holds all the modules in one script, each after those it uses.
func inlineModule(name string) (template.JS, error) {
	code, err := lessonFiles.ReadFile("lesson/" + name)
	imports := regexp.MustCompile(`(?m)^import [^;]*;\r?\n`)
	return template.JS(imports.ReplaceAll(code, nil)), err
}

type lesson struct {
	drawing
	Opening opening
	Stamp   uint32 // a checksum of Opening, by which the page tells on a reload that its file holds something new
}

// An opening is what the page shows until its reader, or a link, chooses something else. lesson/state.js reads it.
type opening struct {
	Problem  nqueens.Problem `json:"problem"`
	Search   string          `json:"search"`
	Limit    uint64          `json:"limit"`           // on the steps of this search
	MaxSteps uint64          `json:"maxSteps"`        // of any other
	Cut      bool            `json:"cut"`             // this search goes on past its limit
	Steps    []nqueens.Step  `json:"steps,omitempty"` // only of a replay: the page runs the other searches itself
}

func writeLesson(w io.Writer, stream *stepStream) error {
	first := opening{Problem: stream.problem, Search: stream.search, Limit: stream.limit, MaxSteps: maxLessonSteps}
	for step := range stream.all {
		if stream.search == replayed {
			first.Steps = append(first.Steps, step)
		}
	}
	if stream.err != nil {
		return stream.err
	}
	first.Cut = stream.cut
	look, err := libraryDrawing()
	if err != nil {
		return err
	}
	content, err := json.Marshal(first)
	if err != nil {
		return err
	}
	return render(w, "page.html", &lesson{look, first, crc32.ChecksumIEEE(content)})
}
