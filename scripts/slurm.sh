#!/usr/bin/env bash
# A one-node Slurm with accounting, for the tests, with all its files in one folder. Needs root.
set -euo pipefail

if [ $# != 2 ] || [[ ! $1 =~ ^(start|stop)$ ]]; then
  echo "Usage: $0 start|stop FOLDER" >&2
  exit 2
fi
folder=$(realpath "$2")
export SLURM_CONF="$folder/slurm.conf" MYSQL_UNIX_PORT="$folder/mariadb.socket"

# So that it never meets another Slurm on this machine.
three_free_ports() {
  node --input-type=module -e '
    import { once } from "node:events";
    import { createServer } from "node:net";
    const servers = [0, 0, 0].map((port) => createServer().listen(port, "127.0.0.1"));
    await Promise.all(servers.map((server) => once(server, "listening")));
    console.log(servers.map((server) => server.address().port).join(" "));
    for (const server of servers) server.close();'
}

configure() {
  local host address controller_port node_port accounting_port
  host=$(hostname -s)
  # The daemons listen on whatever the host's name resolves to, which on Debian is loopback.
  read -r address _ < <(getent ahostsv4 "$(hostname)")
  read -r controller_port node_port accounting_port < <(three_free_ports)
  cat >"$SLURM_CONF" <<CONF
ClusterName=queuelore
SlurmctldHost=$host($address)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$folder/munge.socket
SlurmUser=root
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=$address
AccountingStoragePort=$accounting_port
AccountingStoragePass=$folder/munge.socket
AccountingStorageTRES=gres/gpu
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=task=1
JobCompType=jobcomp/filetxt
JobCompLoc=$folder/jobcomp.txt
GresTypes=gpu
NodeName=$host NodeAddr=$address CPUs=2 RealMemory=1000 Gres=gpu:2
PartitionName=test Nodes=ALL Default=YES
CONF
  # Any two device files will do for GPUs that nothing uses.
  printf 'Name=gpu File=%s\n' /dev/null /dev/zero >"$folder/gres.conf"
  install -m 600 /dev/stdin "$folder/slurmdbd.conf" <<CONF
DbdHost=$host
DbdPort=$accounting_port
CommunicationParameters=NoInAddrAny
AuthInfo=socket=$folder/munge.socket
SlurmUser=root
PidFile=$folder/slurmdbd.pid
LogFile=$folder/slurmdbd.log
StorageType=accounting_storage/mysql
StorageHost=localhost
StorageUser=root
CONF
}

wait_for() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline))
    sleep 0.3
  done
}

is_idle() { [ "$(sinfo --noheader --format=%t)" = idle ]; }

start_accounting() {
  local options=(--no-defaults --user=root --datadir="$folder/database" --innodb-log-file-size=16M)
  mariadb-install-db "${options[@]}" --skip-test-db >"$folder/mariadb.log" 2>&1
  mariadbd "${options[@]}" --skip-networking --socket="$MYSQL_UNIX_PORT" \
    --pid-file="$folder/mariadbd.pid" >>"$folder/mariadb.log" 2>&1 &
  wait_for mariadb-admin --no-defaults --socket="$MYSQL_UNIX_PORT" ping
  slurmdbd
  wait_for sacctmgr show cluster
}

start() {
  trap 'echo "Slurm did not start." >&2; tail -n 20 "$folder"/*.log >&2 || true; stop' EXIT
  mkdir -p "$folder/state" "$folder/spool"
  configure
  mungekey --create --keyfile="$folder/munge.key"
  munged --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munged.pid" --log-file="$folder/munged.log" --seed-file="$folder/munged.seed"
  start_accounting
  slurmctld
  slurmd
  wait_for is_idle
  trap - EXIT
}

stop() {
  local daemon pid
  for daemon in slurmd slurmctld slurmdbd mariadbd munged; do
    [ -s "$folder/$daemon.pid" ] || continue
    pid=$(<"$folder/$daemon.pid")
    kill "$pid" || continue
    timeout 20 tail --pid="$pid" --sleep-interval=0.2 -f /dev/null || kill -KILL "$pid"
    rm -f "$folder/$daemon.pid"
  done
}

"$1"
