package sweep

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
)

// A Submission says how to run a sweep on Slurm.
type Submission struct {
	// Program is hatcheck, by a path that the nodes share.
	Program string
	// Tasks bounds the size of the job array. A task takes every Tasks-th unit.
	Tasks int
	// RunFlags go to `sweep run`, MergeFlags to `sweep merge`, and Sbatch to both submissions.
	RunFlags, MergeFlags, Sbatch []string
}

// Submit queues a job array over the units, and a job that merges them once all its tasks
// have ended, however they did. It returns the numbers of the two jobs.
func (f *Folder) Submit(ctx context.Context, s Submission) (array, merge string, err error) {
	if i := slices.IndexFunc(s.Sbatch, setsJobShape); i >= 0 {
		return "", "", claim.Inputf("hatcheck gives sbatch its own array and script, so leave out %s; --tasks sets the array's size", s.Sbatch[i])
	}
	dir, err := filepath.Abs(f.Path)
	if err != nil {
		return "", "", err
	}
	if err := atomicfile.MakeFolder(filepath.Join(dir, "logs")); err != nil {
		return "", "", err
	}
	logs := "--output=" + filepath.Join(strings.ReplaceAll(dir, "%", "%%"), "logs")
	tasks := min(s.Tasks, f.Units)
	// A later flag overrides an earlier one, so the user's come after our defaults.
	run := fmt.Sprintf(`%s --task "$SLURM_ARRAY_TASK_ID" --tasks %d --jobs "${SLURM_CPUS_PER_TASK:-1}" %s`,
		shellWords(s.Program, "sweep", "run", dir), tasks, shellWords(s.RunFlags...))
	array, err = sbatch(ctx, run, []string{"--job-name=hatcheck", logs + "/%A_%a.out"}, s.Sbatch, []string{fmt.Sprintf("--array=0-%d", tasks-1)})
	if err != nil {
		return "", "", err
	}
	merge, err = sbatch(ctx, shellWords(slices.Concat([]string{s.Program, "sweep", "merge", dir}, s.MergeFlags)...),
		[]string{"--job-name=hatcheck-merge", logs + "/merge.out"}, s.Sbatch, []string{"--dependency=afterany:" + array})
	if err != nil {
		return "", "", fmt.Errorf("job array %s is queued, but its merge is not: %w", array, err)
	}
	return array, merge, nil
}

func setsJobShape(option string) bool {
	name, _, _ := strings.Cut(option, "=")
	return name == "--array" || name == "--wrap" || strings.HasPrefix(name, "-a")
}

// sbatch submits one command. The script goes on standard input, since Slurm runs a copy anyway.
func sbatch(ctx context.Context, command string, options ...[]string) (job string, err error) {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return "", claim.Inputf("--slurm needs sbatch, which is not on the PATH; leave it out to use this machine's cores")
	}
	cmd := exec.CommandContext(ctx, "sbatch", append(slices.Concat(options...), "--parsable")...)
	var complaint bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader("#!/bin/sh\nexec "+command+"\n"), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", claim.Inputf("sbatch failed: %s", cmp.Or(strings.Join(strings.Fields(complaint.String()), " "), err.Error()))
	}
	// A site's wrapper may print a banner first, and a federation adds ";cluster".
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	job, _, _ = strings.Cut(lines[len(lines)-1], ";")
	if _, err := strconv.ParseUint(job, 10, 64); err != nil {
		return "", claim.Inputf("sbatch printed %.80q in place of a job's number; see squeue for what it queued", out)
	}
	return job, nil
}

func shellWords(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
