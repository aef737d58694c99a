#!/usr/bin/env bash
# Submits an experiment to a real Slurm.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
PATH=$PATH:/usr/sbin

if ! hash sbatch slurmctld slurmd munged ss 2> /dev/null; then
    sudo=$([[ $EUID == 0 ]] || echo sudo)
    # This keeps the packages from starting their daemons, which would listen on every address.
    policy=/usr/sbin/policy-rc.d
    if [[ ! -e $policy ]]; then
        printf '#!/bin/sh\nexit 101\n' | $sudo install /dev/stdin $policy
        trap '$sudo rm $policy' EXIT
    fi
    $sudo apt-get update -qq
    $sudo apt-get install -qq -y --no-install-recommends slurm-wlm munge iproute2
fi

"$root/scripts/try-slurm.sh" "$KNIGHTLAB"
