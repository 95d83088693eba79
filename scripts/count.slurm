#!/bin/bash
# Counts N-Queens solutions on a Slurm cluster, as a job array and a job that merges its parts.
#
# Usage: scripts/count.slurm PROBLEM PARTS DIR [sbatch options]
#
# DIR must be on a file system that the nodes share, and serves one problem. It gets a copy of
# the problem, a checkpoint for each part, a log for each task, and at the end the file "total".
# To redo parts that failed, run the same command again.
#
# The sbatch options are the array's. The merge job takes only those that say who pays and
# where jobs run, and any in $MERGE_OPTIONS. With --wait, the script waits for the merge, and
# fails if there is no total. With --test-only, sbatch checks the array, and nothing is changed.
# The program is $NQUEENS, or nqueens on the PATH.
set -euo pipefail

case "${1-}" in
--part) # one task of the array; after a requeue it goes on from its checkpoints
	program=$2 problem=$3 parts=$4 dir=$5 tasks=$6 status=0
	trap 'exit 143' TERM # a trap waits for the program, which has the signal too and is syncing
	for ((part = SLURM_ARRAY_TASK_ID; part < parts; part += tasks)); do
		"$program" count "$problem" -part "$part/$parts" -checkpoint "$dir/part-$part.ckpt" \
			-workers "${SLURM_CPUS_ON_NODE:-0}" || status=$?
	done
	exit "$status"
	;;
--merge)
	program=$2 problem=$3 parts=$4 dir=$5
	cd "$dir"
	total=$("$program" merge 'part-*.ckpt') # quoted, as the names may be too many for a command line
	# The files are finished, and all of one count. Resuming one fails unless that count is this one.
	if ! verdict=$("$program" count "$problem" -part "0/$parts" -checkpoint part-0.ckpt 2>&1); then
		echo "$verdict" >&2
		exit 2
	fi
	echo "$total" >"total.$$"
	mv "total.$$" total
	exit
	;;
esac

refuse() {
	echo "$0: $*" >&2
	exit 2
}

if (($# < 3)) || ! [[ $2 =~ ^[1-9][0-9]{0,8}$ ]]; then
	echo "usage: $0 PROBLEM PARTS DIR [sbatch options]" >&2
	exit 2
fi
problem=$1 parts=$2 dir=$3
shift 3
((parts <= 1000000)) || refuse "$parts parts are too many; the limit is 1000000"
program=$(command -v "${NQUEENS:-nqueens}") ||
	refuse "cannot find the program ${NQUEENS:-nqueens}; put it on the PATH, or set NQUEENS"
program=$(realpath "$program")
is_size() { [[ $problem =~ ^[-+]?[0-9]+$ ]]; }
is_file() { [ -r "$problem" ] && [ ! -d "$problem" ]; }
is_size || is_file || [ "$problem" = - ] || refuse "$problem is neither a size nor a file"

# Slurm refuses an array past either of two limits, so a task may have to run several parts.
tasks=$parts
limits=$(scontrol show config 2>/dev/null |
	grep -oE '(MaxArraySize *= *|max_array_tasks=)[0-9]+' |
	grep -oE '[0-9]+') || limits=1001 # Slurm's default
for limit in $limits; do
	tasks=$((limit < tasks ? limit : tasks))
done
((tasks > 0)) || refuse "this cluster allows no job arrays: its MaxArraySize is 0"

dir=$(realpath -m "$dir")
array_options=(--job-name=nqueens --requeue --open-mode=append --output="$dir/part-%a.log" --array="0-$((tasks - 1))")
merge_options=(--job-name=nqueens-merge --output="$dir/merge.log")

# is_shared tells whether a long option is one that both jobs take. sbatch lets a name be cut short, as in --part.
is_shared() {
	local name
	for name in --account --partition --qos --reservation --wckey; do
		[[ $name != "${1%%=*}"* ]] || return 0
	done
	return 1
}

quiet=false test_only=false
while (($# > 0)); do
	if [[ $1 =~ ^-[HOQWsv]+([HOQWsv]|[Apq].*)$ ]]; then # short options run together, as in -Wp debug
		set -- "${1:0:2}" "-${1:2}" "${@:2}"
	fi
	case $1 in
	-W | --wait) # only the merge is waited for, so that it is queued whatever becomes of this script
		merge_options+=("$1")
		shift
		continue
		;;
	-Q | --qu*) # sbatch would keep back the job's number too
		quiet=true
		shift
		continue
		;;
	--te*) test_only=true ;;
	-[Apq]) merge_options+=("${@:1:2}") ;;
	-[Apq]?*) merge_options+=("$1") ;;
	--?*=*) ! is_shared "$1" || merge_options+=("$1") ;;
	--?*) ! is_shared "$1" || merge_options+=("${@:1:2}") ;;
	esac
	array_options+=("$1")
	shift
done
read -ra extra <<<"${MERGE_OPTIONS-}"
for option in ${extra[@]+"${extra[@]}"}; do
	[[ $option == -Q || $option == --qu* ]] || merge_options+=("$option")
done

if ((tasks < parts)); then
	each=$(((parts + tasks - 1) / tasks))
	echo "$0: an array here has at most $tasks tasks, so each runs up to $each parts in turn" >&2
fi

if $test_only; then
	exec sbatch "${array_options[@]}" "$0"
fi

# claim keeps its input in a file of DIR, unless an earlier run kept something else there.
claim() {
	cat >"$dir/$1.$$"
	[ -e "$dir/$1" ] || cp "$dir/$1.$$" "$dir/$1"
	local same=true
	cmp -s "$dir/$1.$$" "$dir/$1" || same=false
	rm "$dir/$1.$$"
	$same || refuse "$dir holds another count, as $dir/$1 shows; use a new directory"
}
mkdir -p "$dir"
claim asked-parts <<<"$parts"
if is_size; then
	claim asked-problem <<<"$problem"
else
	claim asked-problem < <(cat -- "$problem")
	problem=$dir/asked-problem # the jobs read the copy, whatever becomes of the original
fi

# sbatch replies JOB or JOB;CLUSTER. If it replies and then fails, it has waited for a job that failed.
reply=$(env -u SBATCH_WAIT sbatch --parsable "${array_options[@]}" \
	"$0" --part "$program" "$problem" "$parts" "$dir" "$tasks") || [ -n "$reply" ] || exit 1
IFS=';' read -r array cluster <<<"$reply"
[[ $array =~ ^[0-9]+$ ]] ||
	refuse "sbatch gave no job number, so there is no merge job; see squeue, and leave out the option that hides it"
[ ! -e "$dir/total" ] || mv "$dir/total" "$dir/total.old" # an old answer must not pass for this one

# A job can wait only for one of its own cluster. With "afterany" the merge runs even if a part fails, and names it.
[ -z "$cluster" ] || merge_options+=(--clusters="$cluster")
merge_options+=(--dependency="afterany:$array")
unset SBATCH_ARRAY_INX SBATCH_EXCLUSIVE # options that come by way of the environment
status=0
reply=$(sbatch --parsable "${merge_options[@]}" "$0" --merge "$program" "$problem" "$parts" "$dir") || status=$?
if [ -z "$reply" ]; then
	printf -v by_hand '%q merge %q/part-*.ckpt' "$program" "$dir"
	refuse "array $array is submitted, but the merge job was refused; when the array ends, run: $by_hand"
fi
merge=${reply%%;*}
((status == 0)) || refuse "array $array and merge $merge ended with no total; see $dir/merge.log"
$quiet || echo "Submitted array $array and merge $merge. The answer will be in $dir/total."
