//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
)

const exitUntestable = 77

// TestMain lets the test binary stand in for the command, so that tests can kill it.
func TestMain(m *testing.M) {
	if os.Getenv("NQUEENS_TEST_MAIN") != "" {
		if os.Getenv("NQUEENS_TEST_NOT_ROOT") != "" && os.Getuid() == 0 && syscall.Setuid(65534) != nil {
			os.Exit(exitUntestable)
		}
		main()
	}
	os.Exit(m.Run())
}

// process runs the command after a line of shell, which may set limits.
func process(t *testing.T, before string, args ...string) *exec.Cmd {
	self, err := filepath.Abs(os.Args[0])
	must(t, err)
	// Under an emulator, NQUEENS_TEST_EXEC names it.
	cmd := exec.CommandContext(t.Context(), "sh", "-c", before+"\nexec $NQUEENS_TEST_EXEC \"$@\"", "sh", self)
	cmd.Args = append(cmd.Args, args...)
	cmd.Env = append(os.Environ(), "NQUEENS_TEST_MAIN=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// awaitGrowth waits until a file is longer than it was.
func awaitGrowth(t *testing.T, path string, was int64) {
	for deadline := time.Now().Add(time.Minute); sizeOf(path) <= was; time.Sleep(200 * time.Microsecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s did not grow", path)
		}
	}
}

func TestKillAtRandomMoments(t *testing.T) {
	path, r := filepath.Join(t.TempDir(), "count.ckpt"), rand.New(rand.NewPCG(1, 2))
	kills := 0
	for ; kills < 30 && runLine(t, "merge "+path, "").Status != 0; kills++ {
		cmd, size := process(t, "", "count", "17", "-workers", "1", "-checkpoint", path), sizeOf(path)
		must(t, cmd.Start())
		if kills%2 == 1 { // the other runs die as they start, or as they open the file
			awaitGrowth(t, path, size)
		}
		time.Sleep(time.Duration(r.IntN(5000)) * time.Microsecond)
		must(t, cmd.Process.Kill())
		if err := cmd.Wait(); err != nil && cmd.ProcessState.Exited() {
			t.Fatalf("run %d ended by itself: %v", kills, err)
		}
	}
	if got := runLine(t, "count 17 -checkpoint "+path, ""); got.Out != "95815104\n" || kills < 2 {
		t.Errorf("after %d kills: got %+v", kills, got)
	}
}

// wantDeathBy waits for a process that must die of a signal, and not merely exit with its status.
func wantDeathBy(t *testing.T, cmd *exec.Cmd, want syscall.Signal) {
	t.Helper()
	err := cmd.Wait()
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); !status.Signaled() || status.Signal() != want {
		t.Errorf("got %v, want death by %v", err, want)
	}
}

func TestSecondProcessAndSignals(t *testing.T) {
	for _, test := range []struct {
		before  string
		signals []syscall.Signal // the last is the one to die of
		message string
	}{
		{"", []syscall.Signal{syscall.SIGINT}, "interrupted"},
		{"", []syscall.Signal{syscall.SIGHUP}, "hung up"},
		{"", []syscall.Signal{syscall.SIGTERM, syscall.SIGTERM}, "terminated"},
		{"trap '' INT HUP", []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM}, "terminated"},
	} {
		last := test.signals[len(test.signals)-1]
		if signal.Ignored(last) {
			continue // the child would ignore it too
		}
		path := filepath.Join(t.TempDir(), "count.ckpt")
		first := process(t, test.before, "count", "20", "-workers", "1", "-checkpoint", path)
		var messages strings.Builder
		first.Stderr = &messages
		must(t, first.Start())
		awaitGrowth(t, path, 0)
		awaitGrowth(t, path, sizeOf(path))
		second := runLine(t, "count 20 -checkpoint "+path, "")
		if second.Status != 2 || !strings.Contains(second.Err, "another count is using") {
			t.Errorf("the second process: got %+v", second)
		}
		for _, s := range test.signals {
			must(t, first.Process.Signal(s))
		}
		wantDeathBy(t, first, last)
		if !strings.HasSuffix(messages.String(), "nqueens: "+test.message+"\n") {
			t.Errorf("%+v: it did not finish cleaning up, and said %q", test, &messages)
		}
	}
}

// A terminal sends Ctrl-C to the shell and the command alike, and bash then goes by how the command ended.
func TestCtrlCEndsAShellLoop(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil || signal.Ignored(os.Interrupt) {
		t.Skip("this needs bash, and SIGINT")
	}
	path := filepath.Join(t.TempDir(), "count.ckpt")
	count := process(t, "", "count", "20", "-workers", "1", "-checkpoint", path)
	loop := exec.CommandContext(t.Context(), bash, "-c", `for once in 1; do "$@"; echo went on; done`, "bash")
	loop.Args = append(loop.Args, count.Args...)
	loop.Env = count.Env
	loop.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(t, loop.Start())
	awaitGrowth(t, path, 0)
	must(t, syscall.Kill(-loop.Process.Pid, syscall.SIGINT))
	wantDeathBy(t, loop, syscall.SIGINT)
}

// Between its fork and its exec, a child process shares every open file, and so its lock.
func TestLockGoesWhileChildrenStart(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	var starting sync.WaitGroup
	defer starting.Wait()
	defer stop()
	starting.Add(1)
	go func() {
		defer starting.Done()
		for ctx.Err() == nil {
			_ = exec.Command("true").Run()
		}
	}()
	counter := nqueens.Counter{Checkpoint: filepath.Join(t.TempDir(), "count.ckpt")}
	for range 200 {
		_, err := counter.Count(ctx, nqueens.Problem{N: 6})
		must(t, err)
	}
}

func TestReadOnlyCheckpoint(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "count.ckpt")
	runLine(t, "count 8 -checkpoint "+path, "")
	must(t, os.Chmod(dir, 0o755))
	for _, want := range []string{"92\n", "unfinished, and cannot be written"} {
		must(t, os.Chmod(path, 0o444))
		before := "export NQUEENS_TEST_NOT_ROOT=1; cd " + shellQuote(dir)
		cmd := process(t, before, "count", "8", "-checkpoint", filepath.Base(path))
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() == exitUntestable {
			t.Skip("root can write to any file")
		}
		if !strings.Contains(string(output), want) {
			t.Errorf("got %q, want %q", output, want)
		}
		must(t, os.Chmod(path, 0o644))
		must(t, os.Truncate(path, sizeOf(path)-1))
	}
}

func TestTimeoutEndsABlockedRead(t *testing.T) {
	cmd := process(t, "", "count", "-", "-timeout", "1ms")
	_, err := cmd.StdinPipe()
	must(t, err)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 124 {
		t.Errorf("got %v, want status 124", err)
	}
}

func TestOnlyABrokenOutputKills(t *testing.T) {
	reader, broken, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	defer func() { must(t, broken.Close()) }()

	part := process(t, "", "count", "8", "-part", "0/2", "-checkpoint", filepath.Join(t.TempDir(), "part.ckpt"))
	part.Stderr = broken // where it says that the part is done
	must(t, part.Run())

	solve := process(t, "", "solve", "8")
	solve.Stdout = broken
	must(t, solve.Start())
	wantDeathBy(t, solve, syscall.SIGPIPE)
}

// A limit on the size of files fails a write part of the way, as a full disk does.
func TestFullDisk(t *testing.T) {
	path := filepath.Join(t.TempDir(), "count.ckpt")
	cmd := process(t, "ulimit -f 1", "count", "15", "-checkpoint", path)
	output, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "file too large") {
		t.Fatalf("got status %d and %q", cmd.ProcessState.ExitCode(), output)
	}
	before, err := os.ReadFile(path)
	must(t, err)
	got := runLine(t, "count 15 -checkpoint "+path, "")
	after, err := os.ReadFile(path)
	must(t, err)
	wholeLines := before[:bytes.LastIndexByte(before, '\n')]
	workKept := bytes.Count(before, []byte("\n")) >= 5 && bytes.HasPrefix(after, wholeLines)
	if got.Out != "2279184\n" || !workKept {
		t.Errorf("got %+v, and the file went from:\n%s\nto:\n%s", got, before, after)
	}
}

func TestVerdictsStreamAndABlockedReadIsInterrupted(t *testing.T) {
	if signal.Ignored(os.Interrupt) {
		t.Skip("the child would ignore SIGINT too")
	}
	cmd := process(t, "", "check", "-")
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = in.Write([]byte("1 3 0 2\n2 0 3 1\n1 3 0 2\n"))
	must(t, err)
	if line, err := bufio.NewReader(out).ReadString('\n'); !strings.HasPrefix(line, "Board 1: a solution") {
		t.Fatalf("got %q, %v", line, err)
	}
	must(t, cmd.Process.Signal(os.Interrupt))
	wantDeathBy(t, cmd, syscall.SIGINT)
}
