//! The kinds of member that the model reads.

/// What a piece of text is. A member is one file of a z/OS library; the `xxx` in a name is a suffix that a site picks.
// New variants go last: this is the order in which a file's kinds are listed to users.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// CFRM policies, as input to the policy utility IXCMIAPU.
    Cfrm,
    /// IXCMIAPU's listing of CFRM policies.
    CfrmReport,
    /// IXCL1DSU input that formats a CFRM couple data set, where policies are stored.
    CfrmFormat,
    /// The System Logger's structures and log streams, as input to IXCMIAPU.
    Logr,
    /// CQSSGxxx: the IMS queue structures, as every Common Queue Server (CQS) of a group sees them.
    Cqssg,
    /// CQSSLxxx: one CQS's own settings for those structures.
    Cqssl,
    /// CQSIPxxx: the parameters that a CQS starts with.
    Cqsip,
    /// DFSSQxxx: the CQS and the queue structures that an IMS system uses.
    Dfssq,
    /// DFSDFxxx with a SHARED_QUEUES section, which has the keywords of DFSSQxxx.
    Dfsdf,
    /// MQ commands that define queues and structures.
    Mqsc,
    /// CSQ6SYSP or CSQ6LOGP macro calls, which set a queue manager's system parameters.
    Zparm,
    /// An IniFile of MQ Message Replication.
    Mqmr,
    /// The Workload Automation broker's JobDispatcherConfig.properties.
    Dispatcher,
    /// A job that runs IXCMIAPU on input that is kept elsewhere.
    Job,
    /// LOADxx: the sysplex's name, and the members that an IPL starts from.
    Load,
    /// IEASYMxx: each system's symbols.
    Ieasym,
    /// IEASYSxx: the system parameters, which pick the other parmlib members.
    Ieasys,
    /// COUPLExx: a sysplex's couple data sets and signalling paths.
    Couple,
    /// IGDSMSxx: storage management, which may start VSAM record-level sharing.
    Igdsms,
    /// JES2's initialization statements, if they have a CKPTDEF.
    Jes2,
    /// ATCSTRxx: VTAM's start options.
    Atcstr,
    /// ARCCMDxx: DFSMShsm's start commands, if they set up a common recall queue.
    Arccmd,
    /// DFSVSMxx with a statement that names structures for IMS data sharing.
    Dfsvsm,
    /// CSLRIxxx: the parameters that IMS's Resource Manager starts with.
    Cslri,
    /// DBRC commands that put a Fast Path area into structures.
    Dbrc,
    /// The JCL that starts IRLM, the lock manager.
    IrlmProcedure,
    /// The JCL that starts a CQS.
    CqsProcedure,
    /// The JCL that starts a queue manager.
    MqProcedure,
    /// Db2's subsystem parameters, if they have the macro DSN6GRP.
    Db2Zparm,
    /// The JCL that starts the server of a CICS pool.
    CicsServer,
    /// The parameters of such a server, in a member of their own.
    CicsParameters,
}

impl Kind {
    /// The name in lower case, as reports show it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Cfrm => "cfrm",
            Self::CfrmReport => "cfrm-report",
            Self::CfrmFormat => "cfrm-format",
            Self::Logr => "logr",
            Self::Cqssg => "cqssg",
            Self::Cqssl => "cqssl",
            Self::Cqsip => "cqsip",
            Self::Dfssq => "dfssq",
            Self::Dfsdf => "dfsdf",
            Self::Mqsc => "mqsc",
            Self::Zparm => "zparm",
            Self::Mqmr => "mqmr",
            Self::Dispatcher => "dispatcher",
            Self::Job => "job",
            Self::Load => "load",
            Self::Ieasym => "ieasym",
            Self::Ieasys => "ieasys",
            Self::Couple => "couple",
            Self::Igdsms => "igdsms",
            Self::Jes2 => "jes2",
            Self::Atcstr => "atcstr",
            Self::Arccmd => "arccmd",
            Self::Dfsvsm => "dfsvsm",
            Self::Cslri => "cslri",
            Self::Dbrc => "dbrc",
            Self::IrlmProcedure => "irlm-procedure",
            Self::CqsProcedure => "cqs-procedure",
            Self::MqProcedure => "mq-procedure",
            Self::Db2Zparm => "db2-zparm",
            Self::CicsServer => "cics-server",
            Self::CicsParameters => "cics-parameters",
        }
    }
}
