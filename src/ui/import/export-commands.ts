const SACCT_COLUMNS =
  "Cluster,JobID,User,Group,Account,Partition,QOS,State,ExitCode,Submit,Eligible,Start,End,Elapsed,Timelimit,Priority,NNodes,NCPUS,NTasks,ReqCPUS,ReqMem,ReqTRES,AllocTRES,NodeList,TotalCPU,MaxRSS,TRESUsageInTot,ConsumedEnergyRaw,Constraints";

/** Writes the folder `slurm-export`, with the log and all that describes the cluster. */
export const SLURM_SCRIPT = `(mkdir -p slurm-export && cd slurm-export || exit
export SLURM_TIME_FORMAT=standard; since=$(date -d '90 days ago' +%F)
sacct -a -D -P --noconvert -S $since -E now -o ${SACCT_COLUMNS},Reservation,JobName,SubmitLine > jobs.txt
for what in config nodes partitions; do scontrol -a show $what > $what.txt; done
sacctmgr -P show assoc format=Cluster,Account,User,ParentName,Partition,Share,GrpTRES,GrpJobs,GrpTRESRunMins,MaxJobs,MaxTRES,MaxWall > accounts.txt
sacctmgr -P show qos > qos.txt
sacctmgr -P show reservation start=$since format=Name,Start,End,NodeNames,Flags > reservations.txt
sacctmgr -P show event start=$since > events.txt)`;

/** The manual repeats these commands, and a test checks that they match. */
export const EXPORT_COMMANDS = {
  Slurm: SLURM_SCRIPT,
  "Slurm, log only": `SLURM_TIME_FORMAT=standard sacct -a -D -P --noconvert -S now-90days -E now -o ${SACCT_COLUMNS},JobName > jobs.txt`,
  "Grid Engine": 'tar czf jobs.tar.gz "$SGE_ROOT/$SGE_CELL"/common/accounting*',
  "PBS, Torque": "tar czf jobs.tar.gz /var/spool/*/server_priv/accounting",
  LSF: 'tar czf jobs.tar.gz "$LSB_SHAREDIR"/*/logdir/lsb.acct*',
  HTCondor: "condor_history -long > jobs.txt",
};
