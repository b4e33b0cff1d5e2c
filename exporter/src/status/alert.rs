//! The alerts of examples/prometheus/alerts.yml that an exporter can judge: all but those about its own absence.

use std::fmt;

use jiff::SignedDuration;
use serde::Serialize;

/// The worst is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Critical,
    Warning,
    Info,
}

/// Each is spelled as its rule is. They are in the order of the page: by severity, and then by urgency.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) enum Alert {
    CFFailed,
    CFStructureFailed,
    MQStructureFailed,
    CFStructureFull,
    CFStructureFillingFast,
    IMSQueueEntriesRunOutFirst,
    IMSQueueUnavailable,
    IMSQueueInOverflow,
    MQSMDSFailed,
    CFStructureConnectivityLost,
    MQQueueFull,
    MQActiveLogsFillingUp,
    BrokerDispatchBacklog,
    SysplexSourceDown,
    SysplexDataExpiring,

    CFStructureFillingUp,
    CFStructureNearlyFull,
    CFStructureWasFull,
    CFStructureAlterFailed,
    CFStructureNotDuplexed,
    CFStructureConnectorFailed,
    CFPolicyChangePending,
    CFPolicyDrift,
    CFNotConnected,
    CFLeftInMaintenance,
    CFStorageLow,
    IMSQueueNearOverflow,
    IMSQueueOverflowLogged,
    MQStructureConnectionFailed,
    MQQueueNearlyFull,
    MQArchivingBehind,
    MQBackupOld,
    MQDataOutgrowsLogs,
    MQBackupOutgrowsLogs,
    MQSMDSNearlyFull,
    MQSMDSBufferWaits,
    MQGetsScan,
    MQNoIdleAdapter,
    MQAdminStructureTooSmall,
    BrokerStalled,
    BrokerJobsWaitingLong,
    BrokerCleanupStalled,
    SysplexSourceFailing,
    SysplexDataStale,
    SysplexSourceCommandFailing,
    SysplexConfigReloadFailed,

    IMSQueueDefinitionsMissing,
    MQLogSizeUnknown,
    BrokerStatesUnmapped,
    SysplexLinesNotUnderstood,
    SysplexEventsMissed,
}

impl Alert {
    const FIRST_WARNING: Self = Self::CFStructureFillingUp;
    const FIRST_INFO: Self = Self::IMSQueueDefinitionsMissing;

    pub(super) fn severity(self) -> Severity {
        if self < Self::FIRST_WARNING {
            Severity::Critical
        } else if self < Self::FIRST_INFO {
            Severity::Warning
        } else {
            Severity::Info
        }
    }

    /// For how long its condition is a normal part of planned work, and so only worth a note.
    pub(super) fn planned_for(self) -> SignedDuration {
        match self {
            Self::CFPolicyChangePending | Self::CFLeftInMaintenance => SignedDuration::from_hours(24),
            _ => SignedDuration::ZERO,
        }
    }

    /// Whether `other` is a worse stage of it, when both are about the same thing.
    pub(crate) fn is_covered_by(self, other: Self) -> bool {
        match self {
            Self::CFStructureNearlyFull | Self::CFStructureFillingUp => {
                matches!(other, Self::CFStructureFull | Self::CFStructureFillingFast)
            }
            Self::CFStructureFillingFast => other == Self::CFStructureFull,
            Self::IMSQueueNearOverflow | Self::IMSQueueOverflowLogged => other == Self::IMSQueueInOverflow,
            Self::MQQueueNearlyFull => other == Self::MQQueueFull,
            Self::MQArchivingBehind => other == Self::MQActiveLogsFillingUp,
            _ => false,
        }
    }
}

impl fmt::Display for Alert {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}
