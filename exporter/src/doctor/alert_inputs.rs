//! Which alerts cannot work with what the sources give.

use crate::merge::View;

pub(super) fn lacking(view: &View<'_>) -> Vec<String> {
    let mut lacks = Vec::new();
    for sysplex in &view.sysplexes {
        let has_structures = !sysplex.structures.is_empty();
        let has_queue_usage = sysplex.queues.values().any(|queue| queue.usage.is_some());
        let has_mq = !sysplex.mq.structures.is_empty();
        let checks = [
            (
                has_structures && sysplex.structures.iter().all(|it| it.full_threshold().is_none()),
                "CFStructureNearlyFull assumes FULLTHRESHOLD(80); add an xcf source, however slow",
            ),
            (
                has_structures && sysplex.drift.is_none(),
                "CFPolicyDrift needs an xcf source and a definitions source; with several policies, set policy",
            ),
            (
                has_structures && sysplex.structures.iter().all(|it| it.displayed.is_none()),
                "CFStructureFailed, CFStructureNotDuplexed, CFPolicyChangePending and the connector alerts need an xcf source",
            ),
            (
                has_structures && sysplex.facilities.values().all(|it| it.failed.is_none()),
                "CFFailed needs an xcf source with the side command D XCF,CF",
            ),
            (
                has_structures && sysplex.facilities.values().all(|it| it.free_storage.is_none()),
                "CFStorageLow needs the side command D CF, or RMF's CFOVER",
            ),
            (
                has_queue_usage && sysplex.queues.values().all(|queue| queue.status.is_none()),
                "IMSQueueInOverflow needs the side command /DIS STRUCTURE",
            ),
            (
                !has_queue_usage && sysplex.structures.iter().any(|it| it.exploiter == "ims"),
                "IMSQueueEntriesRunOutFirst and the overflow alerts need a cqs source",
            ),
            (
                has_queue_usage && sysplex.queues.values().all(|queue| queue.definition.is_none()),
                "the IMS alerts assume OVFLWMAX=70; add a definitions source with the CQSSG member",
            ),
            (
                has_mq && sysplex.mq.logs.values().all(|(source, _)| source.settings.log_size.is_none()),
                "MQDataOutgrowsLogs and MQBackupOutgrowsLogs need log_size and active_logs",
            ),
            (
                has_mq && sysplex.mq.structures.values().all(|it| it.backup().is_none()),
                "MQBackupOld and MQBackupOutgrowsLogs need the side command DISPLAY CFSTATUS TYPE(BACKUP)",
            ),
            (has_mq && sysplex.mq.activity.is_empty(), "MQGetsScan and MQNoIdleAdapter need an mq-smf source"),
        ];
        lacks
            .extend(checks.iter().filter(|(applies, _)| *applies).map(|(_, lack)| format!("{}: {lack}", sysplex.name)));
    }
    for (source, broker) in &view.brokers {
        let checks = [
            (
                broker.jobs.keys().all(|(state, _)| state != "RESOURCE_ALLOCATION_RECEIVED"),
                "BrokerDispatchBacklog needs RESOURCE_ALLOCATION_RECEIVED in states",
            ),
            (
                broker.dispatcher.is_none(),
                "BrokerDispatchBacklog assumes the built-in 20 execute threads, and BrokerCleanupStalled cannot run; set properties",
            ),
            (
                broker.jobs.values().all(|jobs| jobs.oldest_submission.is_none()),
                "BrokerJobsWaitingLong needs submission times, which only the database transport has",
            ),
        ];
        lacks.extend(
            checks.iter().filter(|(applies, _)| *applies).map(|(_, lack)| format!("{}: {lack}", source.name())),
        );
    }
    lacks
}
