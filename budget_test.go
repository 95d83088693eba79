package nqueens

import (
	"context"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"
)

// endOf runs through a sequence, and returns its error.
func endOf[T any](items iter.Seq2[T, error]) error {
	for _, err := range items {
		if err != nil {
			return err
		}
	}
	return nil
}

func errorOf[T any](_ T, err error) error { return err }

// callsWithAContext gives work to each exported function that takes a context. A slash starts a variant's name.
func callsWithAContext(t *testing.T) map[string]func(context.Context) error {
	finished := filepath.Join("testdata", "version1-puzzle.ckpt")
	unfinished := Counter{Checkpoint: filepath.Join(t.TempDir(), "unfinished.ckpt")}
	var c Counter
	empty, wide := Problem{N: 22}, Problem{N: 60}
	puzzle, few := mostlyBlocked(40, 40*12, 1), mostlyBlocked(32, 32*8, 1)
	tight := mostlyBlocked(150, 1100, 1)
	solution := randomSolution(t, empty.N, 1)
	catalog := &Catalog{empty, 1 << 41, newShelves(empty, 1<<41, 0)} // as if it had been counted
	solve := func(s Solver, p Problem) func(context.Context) error {
		return func(ctx context.Context) error { return s.Solve(ctx, p, func(Board) bool { return true }) }
	}
	return map[string]func(context.Context) error{
		"Naive.Solve":          solve(Naive{}, wide),
		"Sets.Solve":           solve(Sets{}, wide),
		"Bits.Solve":           solve(Bits{}, wide),
		"Forward.Solve":        solve(Forward{}, wide),
		"Rule.Solve":           solve(Rule(func(Board) bool { return true }), wide),
		"SolverFunc.Solve":     solve(SolverFunc(Bits{}.Solve), wide),
		"LendFunc.Solve":       solve(forwarding(Bits{}), wide),
		"Propagate.Solve":      solve(Propagate{}, wide),
		"Split.Solve":          solve(Split{}, empty),
		"Split.Solve/wide":     solve(Split{}, wide),
		"Parallel.Solve":       solve(Parallel{Workers: 2}, wide),
		"Parallel.Solve/Split": solve(Parallel{Solver: Split{}, Workers: 2}, empty),

		"Search":            func(ctx context.Context) error { return endOf(Search(ctx, nil, empty)) },
		"Search/wide":       func(ctx context.Context) error { return endOf(Search(ctx, nil, wide)) },
		"Visit":             func(ctx context.Context) error { return endOf(Visit(ctx, nil, Problem{N: 16})) },
		"SearchAfter":       func(ctx context.Context) error { return endOf(SearchAfter(ctx, wide, nil)) },
		"SearchFundamental": func(ctx context.Context) error { return endOf(SearchFundamental(ctx, nil, 22)) },
		"Trace":             func(ctx context.Context) error { return endOf(Trace(ctx, wide)) },
		"Forward.Trace":     func(ctx context.Context) error { return endOf(Forward{}.Trace(ctx, wide)) },
		"CheckSolver":       func(ctx context.Context) error { return CheckSolver(ctx, Bits{}) },

		"NewCatalog":    func(ctx context.Context) error { return errorOf(NewCatalog(ctx, empty)) },
		"Catalog.At":    func(ctx context.Context) error { return errorOf(catalog.At(ctx, 1<<40)) },
		"Catalog.Index": func(ctx context.Context) error { return errorOf(catalog.Index(ctx, solution)) },
		"Catalog.From":  func(ctx context.Context) error { return endOf(catalog.From(ctx, 1<<40)) },

		"Catalog.Random":  func(ctx context.Context) error { return errorOf(catalog.Random(ctx, nil)) },
		"NewQuickCatalog": func(ctx context.Context) error { return errorOf(NewQuickCatalog(ctx, few)) },
		"CompleteRandom":  func(ctx context.Context) error { return errorOf(CompleteRandom(ctx, tight, nil)) },

		"Counter.SearchFrom":        func(ctx context.Context) error { return endOf(c.SearchFrom(ctx, empty, 1<<20)) },
		"Counter.SearchFrom/lookUp": func(ctx context.Context) error { return endOf(c.SearchFrom(ctx, empty, 1<<40)) },

		"Random":         func(ctx context.Context) error { return errorOf(Random(ctx, 1_000_000, nil)) },
		"Complete":       func(ctx context.Context) error { return errorOf(Complete(ctx, Problem{N: 1_000_000})) },
		"Complete/tight": func(ctx context.Context) error { return errorOf(Complete(ctx, tight)) },
		"Generate":       func(ctx context.Context) error { return errorOf(Generate(ctx, wide, Hard, nil)) },
		"Hints":          func(ctx context.Context) error { return endOf(Hints(ctx, wide)) },

		"Count":                func(ctx context.Context) error { return errorOf(Count(ctx, 22)) },
		"Counter.Count":        func(ctx context.Context) error { return errorOf(c.Count(ctx, empty)) },
		"Counter.Count/puzzle": func(ctx context.Context) error { return errorOf(c.Count(ctx, puzzle)) },
		"Counter.CountFundamental": func(ctx context.Context) error {
			return errorOf(c.CountFundamental(ctx, 30))
		},
		"Counter.CountBySquare": func(ctx context.Context) error {
			return errorOf(c.CountBySquare(ctx, empty))
		},
		"Counter.CountBySquare/puzzle": func(ctx context.Context) error {
			return errorOf(c.CountBySquare(ctx, puzzle))
		},
		"Counter.CountPart": func(ctx context.Context) error { return unfinished.CountPart(ctx, empty, 0, 2) },
		"Counter.Estimate": func(ctx context.Context) error {
			return errorOf(c.Estimate(ctx, wide, 1e-6, nil))
		},
		"Counter.Audit": func(ctx context.Context) error {
			return errorOf(c.Audit(ctx, 100, finished))
		},
		"Merge": func(ctx context.Context) error { return errorOf(Merge(ctx, finished)) },
	}
}

// On WebAssembly a deadline passes only if the call makes way for its timer. One that does not never returns.
func TestEveryCallSeesItsDeadline(t *testing.T) {
	for name, call := range callsWithAContext(t) {
		t.Run(name, func(t *testing.T) {
			if runtime.GOARCH == "wasm" {
				// A collection makes way too, and would hide a loop that does not.
				was := debug.SetGCPercent(-1)
				defer debug.SetGCPercent(was)
				defer runtime.GC()
			}
			// One deadline falls as the call sets out, and one in its main work.
			for _, timeout := range []time.Duration{time.Millisecond, 30 * time.Millisecond} {
				ctx, cancel := context.WithTimeout(t.Context(), timeout)
				err := call(ctx)
				for isAnswer(err) {
					err = call(ctx)
				}
				cancel()
				if errors.Is(err, errors.ErrUnsupported) {
					t.Skip(err)
				}
				if !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("after %v: got %v", timeout, err)
				}
			}
		})
	}
}

func isAnswer(err error) bool {
	return err == nil || errors.Is(err, ErrNoSolution) || errors.Is(err, ErrSeveralSolutions)
}

func TestNoCallWithAContextIsLeftOut(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	tested, found := callsWithAContext(t), 0
	for _, path := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			f, isFunc := declaration.(*ast.FuncDecl)
			if !isFunc || !f.Name.IsExported() || !strings.Contains(types.ExprString(f.Type), "context.Context") {
				continue
			}
			name := f.Name.Name
			if f.Recv != nil {
				name = strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") + "." + name
			}
			found++
			if token.IsExported(name) && tested[name] == nil {
				t.Errorf("callsWithAContext lacks %s", name)
			}
		}
	}
	if found == 0 {
		t.Error("the test sees no calls")
	}
}
