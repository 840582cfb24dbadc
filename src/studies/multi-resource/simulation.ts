import { max, range } from "d3-array";
import type { OnProgress } from "../../contracts/experiment";
import { type Event, EventQueue } from "../../math/events";
import { Ledger } from "./ledger";
import { type Amounts, addTo, held, type Steps, type Task, type TaskGroup, Waiting } from "./model";
import type { Cluster, Offer, Scheduler } from "./policies";
import { type Running, Server } from "./server";
import { ClassHistory } from "./stages";

const [CHANGE, ARRIVAL] = [0, 1];
const NO_OFFERS: Offer[] = [];
const TASKS_BETWEEN_REPORTS = 64;

/** Runs the tasks, which come in order of arrival, on equal servers. */
export function simulate(
  tasks: Task[],
  serverCount: number,
  scheduler: Scheduler,
  onProgress?: OnProgress,
) {
  const resources = tasks[0].request.length;
  const accounts = (key: "user" | "queue") =>
    range(1 + (max(tasks, (task) => task[key]) ?? 0)).map(
      (): Amounts => new Array(resources).fill(0),
    );
  const [users, queues] = [accounts("user"), accounts("queue")];
  const ledger = new Ledger(tasks, serverCount, users);
  const servers = range(serverCount).map((i) => new Server(i, resources, ledger.meter));
  const events = new EventQueue();
  const waiting = new Waiting();
  const histories: ClassHistory[] = [];
  const historyOf = (task: Task) => (histories[task.kind] ??= new ClassHistory(task));
  /** Each server's next change. Superseded events stay in the queue, and are ignored. */
  const due: Event[] = [];
  /** A group that did not fit is retried only on servers that have released something since. */
  const releasedAt = servers.map(() => 0);
  let [now, releases, ended, secondsRun, needsScheduling] = [0, 0, 0, 0, false];

  function planFor({ tasks: [task], peak }: TaskGroup): Steps {
    return peak ?? scheduler.plan?.(historyOf(task), task) ?? historyOf(task).request;
  }

  function offersFor(group: TaskGroup): Offer[] {
    const plan = planFor(group);
    const since = group.refused?.plan === plan ? group.refused.releases : -1;
    if (since === releases) return NO_OFFERS;
    let offers = NO_OFFERS;
    for (const server of servers) {
      if (releasedAt[server.index] <= since) continue;
      if (scheduler.plan) server.advanceTo(now);
      ledger.fitTests++;
      const suitability = scheduler.suitability(server, plan);
      if (!Number.isNaN(suitability)) offers = [...offers, { group, server, suitability }];
    }
    if (offers.length === 0) group.refused = { plan, releases };
    return offers;
  }

  const cluster: Cluster = {
    get groups() {
      return waiting.groups;
    },
    users,
    queues,
    offersFor,
    durationOf: (task) => historyOf(task).duration || secondsRun / ended || 1,
  };

  function charge({ task, plan, stage }: Running, sign: number, amounts = plan.levels[stage]) {
    addTo(users[task.user], amounts, sign);
    addTo(queues[task.queue], amounts, sign);
    ledger.noteHolding(task.user, now);
  }

  function release(server: Server, running: Running, amounts?: Amounts): void {
    charge(running, -1, amounts);
    releasedAt[server.index] = ++releases;
    needsScheduling = true;
  }

  function killAndReschedule(server: Server): void {
    for (let killed = server.kill(); killed; killed = server.kill()) {
      release(server, killed);
      ledger.kills++;
      waiting.addKilled(killed.task, held(killed.task.profile.map((use) => max(use) ?? 0)));
    }
    due[server.index] = events.schedule(CHANGE, server.index, server.nextChange);
  }

  function start({ group, server }: Offer): void {
    const plan = planFor(group);
    const task = waiting.takeFrom(group);
    const { usage } = task;
    const running = { task, started: now, progress: 0, usage, step: 0, plan, stage: 0 };
    server.advanceTo(now);
    server.add(running);
    charge(running, 1);
    killAndReschedule(server);
  }

  function change(server: Server): void {
    server.advanceTo(now);
    const finished = server.moveOn((running, left) => {
      release(server, running, left);
      charge(running, 1);
    });
    for (const running of finished) {
      release(server, running);
      historyOf(running.task).learn(running.task);
      ledger.noteEnd(running, now);
      secondsRun += running.task.runtime;
      if (++ended % TASKS_BETWEEN_REPORTS === 0) onProgress?.(ended / tasks.length);
    }
    killAndReschedule(server);
  }

  function handle(event: Event): void {
    const { time, kind, subject } = event;
    now = time;
    if (kind === ARRIVAL) {
      if (subject + 1 < tasks.length)
        events.schedule(ARRIVAL, subject + 1, tasks[subject + 1].submit);
      ledger.noteArrival(tasks[subject], now);
      waiting.add(tasks[subject]);
      needsScheduling = true;
    } else if (due[subject] === event) change(servers[subject]);
  }

  function schedule(): void {
    while (needsScheduling && waiting.groups.length > 0) {
      const offer = scheduler.next(cluster);
      if (!offer) break;
      start(offer);
    }
    needsScheduling = false;
  }

  events.schedule(ARRIVAL, 0, tasks[0].submit);
  events.run(handle, schedule);
  return { ledger, histories };
}
