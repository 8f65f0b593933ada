//! What the system says of this process's memory.

/// In bytes.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub resident: u64,
    pub address_space: u64,
}

#[cfg(not(target_family = "wasm"))]
pub fn usage() -> Usage {
    let stats = memory_stats::memory_stats();
    stats.map_or_else(Usage::default, |stats| Usage {
        resident: stats.physical_mem as u64,
        address_space: stats.virtual_mem as u64,
    })
}

/// The bytes that the machine, and any control group such as Slurm's or systemd's, can still give.
#[cfg(not(target_family = "wasm"))]
pub fn free() -> u64 {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    let Ok(mut system) = System::new() else { return u64::MAX };
    let pid = Pid::from_u32(std::process::id());
    system.refresh_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    let groups = [system.cgroup_limits(), system.process(pid).and_then(|process| process.cgroup_limits())];
    let in_groups = groups.into_iter().flatten().map(|group| group.total_memory.saturating_sub(group.rss));
    let on_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    in_groups.chain(on_machine).min().unwrap_or(u64::MAX)
}

#[cfg(target_family = "wasm")]
pub fn usage() -> Usage {
    const PAGE_BYTES: u64 = 1 << 16;
    let bytes = core::arch::wasm32::memory_size::<0>() as u64 * PAGE_BYTES;
    Usage { resident: bytes, address_space: bytes }
}

/// Half of the address space, which is what browsers can be relied on to give.
#[cfg(target_family = "wasm")]
pub fn free() -> u64 {
    (2_u64 << 30).saturating_sub(usage().resident)
}

/// What `ulimit -v` and `ulimit -d` allow. Past it an allocation fails, and the process aborts.
#[cfg(target_os = "linux")]
pub fn address_space_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let limit = [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()?;
    // Otherwise glibc would spend 64 MB of it on an arena for each thread.
    #[cfg(target_env = "gnu")]
    #[expect(unsafe_code)]
    // SAFETY: `mallopt` takes plain integers, and holds the allocator's lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
    Some(limit)
}

#[cfg(not(target_os = "linux"))]
pub fn address_space_limit() -> Option<u64> {
    None
}
