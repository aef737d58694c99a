//! The memory that the jobs ask for.
//!
//! Only the running job knows how many CPUs it has. Slurm rounds their number up to whole cores,
//! and options such as `--ntasks` and `--exclusive` raise it. So a request must suit any number.

use crate::kinds::Experiment;

/// If the threads share most of their memory, a job asks for enough memory for this many threads.
const MOST_THREADS: u64 = 32;

/// The variables from which sbatch takes a job's memory.
const VARIABLES: [&str; 3] = [
    "SBATCH_MEM_PER_NODE",
    "SBATCH_MEM_PER_CPU",
    "SBATCH_MEM_PER_GPU",
];

/// A request for memory.
pub struct MemoryRequest {
    /// The option for sbatch, such as `--mem=4000M`.
    pub option: String,
    /// The most threads that fit, if there is a limit.
    pub most_threads: Option<u64>,
}

impl MemoryRequest {
    /// The memory to ask for. There is no request if the experiment needs little memory, or if the
    /// user has named an amount.
    pub fn for_experiment(experiment: &Experiment, sbatch_args: &[String]) -> Option<Self> {
        // sbatch refuses two kinds of memory request on one command line.
        let is_in_arguments = sbatch_args.iter().any(|word| is_memory_option(word));
        let is_in_environment = VARIABLES
            .iter()
            .any(|name| std::env::var_os(name).is_some());
        if is_in_arguments || is_in_environment {
            return None;
        }
        let for_one = experiment.peak_megabytes(1)?;
        let for_many = experiment.peak_megabytes(MOST_THREADS)?;
        if for_many == for_one * MOST_THREADS {
            return Some(Self {
                option: format!("--mem-per-cpu={for_one}M"),
                most_threads: None,
            });
        }
        Some(Self {
            option: format!("--mem={for_many}M"),
            most_threads: (for_many > for_one).then_some(MOST_THREADS),
        })
    }
}

fn is_memory_option(word: &str) -> bool {
    word == "--mem" || word.starts_with("--mem=") || word.starts_with("--mem-per-")
}
