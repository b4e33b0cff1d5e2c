# The format is described in ../generate/promtool_tests.py.
BrokerDispatchBacklog:
  labels: broker
  given: {broker_jobs: 250, broker_action_threads_max action=cancel: 10}
  cases:
    far above the cap:
      with: {broker_jobs: 3000, broker_action_threads_max action=execute: 30}
      fires: 3000 jobs of tws wait for an execute thread, far more than there are threads
    within reach of the cap: {with: {broker_action_threads_max action=execute: 30}}
    without properties: {fires: "250 jobs of tws wait for an execute thread, far more than there are threads"}
    a burst: {with: {broker_jobs: 0x34 3000x5}}
    just over the limit: {with: {broker_jobs: 201}, fires: "201 jobs of tws wait for an execute thread, far more than there are threads"}
    at the limit: {with: {broker_jobs: 200}}

BrokerStalled:
  labels: broker
  given: {broker_jobs state=WAITING_FOR_RESOURCES: 400, broker_jobs: 20, broker_jobs state=SUCCEEDED_EXECUTION phase=finished: 900}
  cases:
    nothing moves: {fires: &stalled "420 jobs of tws wait, and none runs or finishes"}
    only the cleanup does: {with: {broker_jobs state=SUCCEEDED_EXECUTION phase=finished: 900-10x40}, fires: *stalled}
    jobs run: {with: {broker_jobs state=EXECUTING phase=running: 5}}
    jobs too short for a poll to see: {with: {broker_jobs state=SUCCEEDED_EXECUTION phase=finished: 900+10x40}}
    a state without a name grows: {with: {broker_jobs state=code_9 phase=unknown: 0+10x40}}
    a few wait at night: {with: {broker_jobs state=WAITING_FOR_RESOURCES: 3}}
    just enough wait: {with: {broker_jobs state=WAITING_FOR_RESOURCES: 30}, fires: "50 jobs of tws wait, and none runs or finishes"}
    one fewer: {with: {broker_jobs state=WAITING_FOR_RESOURCES: 29}}

BrokerJobsWaitingLong:
  labels: broker
  cases:
    without state names:
      with: {broker_oldest_job_submit_timestamp_seconds state=code_2: -7200}
      fires: The oldest waiting job of tws was submitted 2h 40m 0s ago
    a job that runs long:
      with:
        broker_oldest_job_submit_timestamp_seconds: 0
        broker_oldest_job_submit_timestamp_seconds state=EXECUTING phase=running: -72000

BrokerCleanupStalled:
  labels: broker
  given: {broker_jobs: 0, broker_successful_jobs_max_age_seconds: 86400, broker_unsuccessful_jobs_max_age_seconds: 864000}
  cases:
    a successful job:
      at: 120
      with: {broker_oldest_job_submit_timestamp_seconds state=SUCCEEDED_EXECUTION phase=finished: -259200}
      fires: &overdue A finished job of tws is 2d 2h 0m 0s overdue for archiving
    without state names:
      {at: 120, with: {broker_oldest_job_submit_timestamp_seconds state=code_9 phase=finished: -1036800}, fires: *overdue}
    a failed job, which is kept longer:
      {at: 120, with: {broker_oldest_job_submit_timestamp_seconds state=FAILED_EXECUTION phase=finished: -259200}}
    with a weekly cleanup:
      at: 120
      with:
        broker_oldest_job_submit_timestamp_seconds state=SUCCEEDED_EXECUTION phase=finished: -259200
        broker_cleanup_interval_seconds: 604800

BrokerStatesUnmapped:
  labels: broker
  given: {broker_jobs state=code_2: 5}
  cases:
    no names: {at: 61, fires: "1 state code(s) of tws have no name, so BrokerDispatchBacklog cannot fire"}
    the one name that matters: {at: 61, with: {broker_jobs: 0}}
