//go:build unix

package main

import (
	"bufio"
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for the command, so that tests can kill it.
func TestMain(m *testing.M) {
	if os.Getenv("NQUEENS_TEST_MAIN") != "" {
		main()
	}
	os.Exit(m.Run())
}

// process runs the command after a line of shell, which may set limits.
func process(t *testing.T, before string, args ...string) *exec.Cmd {
	// Under an emulator, NQUEENS_TEST_EXEC names it.
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", before + "\nexec $NQUEENS_TEST_EXEC \"$@\"", "sh", os.Args[0]}, args...)...)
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

func TestSecondProcessAndInterrupt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "count.ckpt")
	first := process(t, "", "count", "20", "-workers", "1", "-checkpoint", path)
	must(t, first.Start())
	awaitGrowth(t, path, 0)
	awaitGrowth(t, path, sizeOf(path))
	if got := runLine(t, "count 20 -checkpoint "+path, ""); got.Status != 2 || !strings.Contains(got.Err, "another count is using") {
		t.Errorf("the second process: got %+v", got)
	}
	must(t, first.Process.Signal(os.Interrupt))
	if err := first.Wait(); first.ProcessState.ExitCode() != 130 {
		t.Errorf("the first process: got %v, want status 130", err)
	}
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
	if got.Out != "2279184\n" || bytes.Count(before, []byte("\n")) < 5 || !bytes.HasPrefix(after, before[:bytes.LastIndexByte(before, '\n')]) {
		t.Errorf("got %+v, and the file went from:\n%s\nto:\n%s", got, before, after)
	}
}

func TestVerdictsStreamAndABlockedReadIsInterrupted(t *testing.T) {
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
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v, want status 130", err)
	}
}
