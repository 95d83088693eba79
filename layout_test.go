package nqueens

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// wings says which files may use which, as a compiler would between packages. A file belongs to
// the first wing that has a prefix of its name, and may use that wing and those named beside it.
var wings = []struct{ name, prefixes, mayUse string }{
	{"backtracking", "strategy.go", "core"},
	{"classic", "strategy_naive strategy_sets strategy_bits strategy_forward strategy_rule", "core backtracking"},
	{"visiting counts", "count_squares catalog", "core find count backtracking classic strategy"},
	{"strategy", "strategy iterator.go trace.go checksolver", "core find count backtracking classic"},
	{"puzzle", "puzzle", "core find"},
	{"find", "find", "core"},
	{"count", "count", "core find"},
	{"text", "text", "core"},
}

func wingOf(file string) (name string, mayUse []string) {
	for _, w := range wings {
		if slices.ContainsFunc(strings.Fields(w.prefixes), func(prefix string) bool { return strings.HasPrefix(file, prefix) }) {
			return w.name, strings.Fields(w.mayUse)
		}
	}
	return "core", nil
}

// fileUses returns, for each source file of a platform, the other files that it uses and a name from each.
func fileUses(t *testing.T, platform string) map[string]map[string]string {
	target := build.Default
	target.GOOS, target.GOARCH, _ = strings.Cut(platform, "/")
	pkg, err := target.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	positions, uses := token.NewFileSet(), make(map[string]map[string]string)
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(positions, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files, uses[name] = append(files, file), make(map[string]string)
	}
	// Only the package's own names matter, so its imports are left unresolved, and their errors ignored.
	info := types.Info{Uses: make(map[*ast.Ident]types.Object)}
	_, _ = (&types.Config{Error: func(error) {}}).Check("nqueens", positions, files, &info)
	for name, object := range info.Uses {
		if from, to := positions.Position(name.Pos()).Filename, positions.Position(object.Pos()).Filename; to != "" && to != from {
			uses[from][to] = name.Name
		}
	}
	return uses
}

func TestWingsUseEachOtherInOneDirection(t *testing.T) {
	for _, platform := range []string{"linux/amd64", "windows/arm64", "js/wasm"} {
		uses := fileUses(t, platform)
		if uses["iterator.go"]["board.go"] == "" {
			t.Fatalf("%s: the test sees no uses", platform)
		}
		var visit func(path []string)
		finished := make(map[string]bool)
		visit = func(path []string) {
			from := path[len(path)-1]
			wing, mayUse := wingOf(from)
			for to, name := range uses[from] {
				switch other, _ := wingOf(to); {
				case other != wing && !slices.Contains(mayUse, other):
					t.Errorf("%s: %s uses %s from %s, but the %s wing may use only %v", platform, from, name, to, wing, mayUse)
				case other == "core" || finished[to]:
				case slices.Contains(path, to):
					t.Errorf("%s: %v are in a cycle, closed by %s", platform, path[slices.Index(path, to):], name)
				default:
					visit(append(path, to))
				}
			}
			finished[from] = true
		}
		for file := range uses {
			if !finished[file] {
				visit([]string{file})
			}
		}
	}
}
