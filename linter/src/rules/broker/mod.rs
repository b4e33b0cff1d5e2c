//! Rules about JobDispatcherConfig.properties.

mod action_in_no_queue;
mod action_in_two_queues;
mod action_list_cut_short;
mod brokers_disagree;
mod cleanup_keeps_too_much;
mod password_encryption_off;
mod queue_size_without_actions;
mod queue_threads_over_limit;
mod unknown_action;

rules![
    action_list_cut_short,
    unknown_action,
    action_in_two_queues,
    queue_size_without_actions,
    action_in_no_queue,
    queue_threads_over_limit,
    password_encryption_off,
    cleanup_keeps_too_much,
    brokers_disagree
];
