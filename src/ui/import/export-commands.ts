/** The manual repeats these commands, and a test checks that they match. */
export const EXPORT_COMMANDS = {
  Slurm:
    "SLURM_TIME_FORMAT=standard sacct -a -D -P --noconvert -S now-90days -E now -o Cluster,JobID,User,Group,Account,Partition,QOS,State,ExitCode,Submit,Eligible,Start,End,Elapsed,Timelimit,Priority,NNodes,NCPUS,NTasks,ReqCPUS,ReqMem,ReqTRES,AllocTRES,NodeList,TotalCPU,MaxRSS,TRESUsageInTot,ConsumedEnergyRaw,Constraints,JobName > jobs.txt",
  "Grid Engine": 'tar czf jobs.tar.gz "$SGE_ROOT/$SGE_CELL"/common/accounting*',
  "PBS, Torque": "tar czf jobs.tar.gz /var/spool/*/server_priv/accounting",
  LSF: 'tar czf jobs.tar.gz "$LSB_SHAREDIR"/*/logdir/lsb.acct*',
  HTCondor: "condor_history -long > jobs.txt",
};
