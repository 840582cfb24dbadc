/** The manual has these too, and a test keeps the two alike. */
export const EXPORT_COMMANDS = {
  Slurm:
    "sacct -a -D -P --noconvert -S 2025-01-01 -E now -o Cluster,JobID,User,Group,Account,Partition,QOS,State,Submit,Eligible,Start,End,Elapsed,Timelimit,NNodes,NCPUS,ReqCPUS,ReqMem,AllocTRES,TotalCPU,MaxRSS,JobName > jobs.txt",
  "Grid Engine": 'tar czf jobs.tar.gz "$SGE_ROOT/$SGE_CELL"/common/accounting*',
  "PBS, Torque": "tar czf jobs.tar.gz /var/spool/*/server_priv/accounting",
  LSF: 'tar czf jobs.tar.gz "$LSB_SHAREDIR"/*/logdir/lsb.acct*',
  HTCondor: "condor_history -long > jobs.txt",
};
