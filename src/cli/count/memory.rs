//! The memory of a count: how much there is, and what is said when it is too little.

use crate::render::number::{counted, grouped};
use crate::tour::count::TooLarge;

/// Why a count was not made under a limit of so many `megabytes`.
pub fn explain(refusal: TooLarge, megabytes: u64) -> String {
    let limit = format!("{} MB.\nnote: --memory sets the limit", grouped(megabytes));
    let need = |need| format!("it would need about {} MB of memory", grouped(need));
    match refusal {
        TooLarge::Memory(more) if more > megabytes => format!(
            "in one part {}, and the limit is {limit}. \
             A count in parts needs less memory, but a count with many digits needs more",
            need(more)
        ),
        TooLarge::Memory(less) => format!(
            "{}, and the system refused that, under a limit of {limit}",
            need(less)
        ),
        TooLarge::Slow { megabytes, days } => format!(
            "{}. In parts it would take roughly {} or more, under the limit of {limit}",
            need(megabytes),
            counted(days, "day")
        ),
        TooLarge::Walks { .. } => format!("{refusal} than the limit of {limit}"),
        _ => format!("{refusal}."),
    }
}

/// Has the C library give large blocks back to the system as soon as they are free.
///
/// By default glibc keeps blocks of up to 32 MB. A count in parts would then pass its limit.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "std has no way to tune the allocator")]
pub fn return_freed_blocks() {
    // SAFETY: `mallopt` takes no pointers, and changes only how later blocks are placed.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}

/// Other systems have no such setting.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_freed_blocks() {}

/// The memory that is free for this process, under any limit of its container or its Slurm job.
pub fn free_megabytes() -> u64 {
    /// What is assumed where the system does not say.
    const UNKNOWN: u64 = 2 << 30;
    let Ok(mut system) = sysinfo::System::new() else {
        return UNKNOWN >> 20;
    };
    system.refresh_memory();
    let own = sysinfo::Pid::from_u32(std::process::id());
    system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[own]), false);
    let own_group = system.process(own).and_then(|own| own.cgroup_limits());
    let groups = system.cgroup_limits().into_iter().chain(own_group);
    let left = groups.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // On macOS, sysinfo's `available_memory` includes what other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let free = left.chain([unused]);
    free.filter(|&bytes| bytes > 0).min().unwrap_or(UNKNOWN) >> 20
}
