//! The memory for a count: how much is free, and the message when a count needs more.

use crate::render::number::{counted, grouped};
use crate::tour::count::TooLarge;

/// Explains why a count was refused under a memory limit of `megabytes`.
pub fn explain(refusal: TooLarge, megabytes: u64) -> String {
    let limit = format!("{} MB.\nnote: --memory sets the limit", grouped(megabytes));
    let need = |need| format!("it would need about {} MB of memory", grouped(need));
    match refusal {
        TooLarge::Memory(needed) if needed > megabytes => format!(
            "in one part {}, and the limit is {limit}. \
             Counting in parts lowers the need, and an answer with many digits raises it",
            need(needed)
        ),
        TooLarge::Memory(needed) => format!(
            "{}, and the system refused to give that much. The limit is {limit}",
            need(needed)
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

/// Makes the C library give large blocks back to the system as soon as they are freed.
///
/// By default glibc keeps freed blocks of up to 32 MB. A count in parts would then pass its
/// memory limit.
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
    /// The free bytes that are assumed if the system does not say.
    const ASSUMED_BYTES: u64 = 2 << 30;
    let Ok(mut system) = sysinfo::System::new() else {
        return ASSUMED_BYTES >> 20;
    };
    system.refresh_memory();
    let id = sysinfo::Pid::from_u32(std::process::id());
    system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[id]), false);
    let process_limits = system.process(id).and_then(sysinfo::Process::cgroup_limits);

    // On macOS, sysinfo's `available_memory` includes what other programs are using.
    let mut free_bytes = vec![system.total_memory().saturating_sub(system.used_memory())];
    for limits in system.cgroup_limits().into_iter().chain(process_limits) {
        free_bytes.push(limits.total_memory.saturating_sub(limits.rss));
    }
    free_bytes.retain(|&bytes| bytes > 0);
    free_bytes.into_iter().min().unwrap_or(ASSUMED_BYTES) >> 20
}
