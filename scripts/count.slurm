#!/bin/bash
# Counts N-Queens solutions on a Slurm cluster, as a job array.
#
# Usage: scripts/count.slurm PROBLEM PARTS DIR [sbatch options]
#
# DIR must be on a file system that the nodes share. It gets a checkpoint and a log
# for each part, and at the end the file "total". To redo parts that failed, run the
# same command again. The program is $NQUEENS, or nqueens on the PATH.
set -euo pipefail

case "${1-}" in
--part) # one task of the array; after a requeue it goes on from its checkpoint
	program=$2 problem=$3 parts=$4 dir=$5 part=$SLURM_ARRAY_TASK_ID
	exec "$program" count "$problem" -part "$part/$parts" -checkpoint "$dir/part-$part.ckpt" \
		-workers "${SLURM_CPUS_ON_NODE:-0}"
	;;
--merge)
	program=$2 dir=$3
	total=$("$program" merge "$dir"/part-*.ckpt)
	echo "$total" >"$dir/total.new"
	mv "$dir/total.new" "$dir/total"
	exit
	;;
esac

if (($# < 3)) || ! [[ $2 =~ ^[1-9][0-9]*$ ]]; then
	echo "usage: $0 PROBLEM PARTS DIR [sbatch options]" >&2
	exit 2
fi
problem=$1 parts=$2 dir=$3
shift 3
if ! program=$(command -v "${NQUEENS:-nqueens}"); then
	echo "$0: cannot find the program ${NQUEENS:-nqueens}; put it on the PATH, or set NQUEENS" >&2
	exit 2
fi
program=$(realpath "$program")
mkdir -p "$dir"
dir=$(realpath "$dir")
rm -f "$dir/total" # an old answer must not pass for this one

array=$(sbatch --parsable --job-name=nqueens --requeue --open-mode=append --output="$dir/part-%a.log" \
	--array="0-$((parts - 1))" "$@" "$0" --part "$program" "$problem" "$parts" "$dir")
array=${array%%;*}
# "afterany", so that if a part fails, the merge runs and its log names that part.
merge=$(sbatch --parsable --job-name=nqueens-merge --output="$dir/merge.log" \
	"$@" --dependency="afterany:$array" "$0" --merge "$program" "$dir")
echo "Submitted array $array and merge ${merge%%;*}. The answer will be in $dir/total."
