import type { ClusterRow, Tables } from "../../trace/cluster/tables";
import { InputError } from "../../trace/errors";

/** An account, or a user in an account. */
export interface Association {
  index: number;
  row: ClusterRow;
  parent?: Association;
  children: Association[];
}

export const ROOT = "root";

const keyOf = (...names: (string | undefined)[]) =>
  JSON.stringify(names.map((name) => name?.toLowerCase() ?? ""));

/** The tree of accounts. Parents come before their children in `all`. */
export class Associations {
  readonly all: Association[] = [];
  readonly #rows: Map<string, ClusterRow>;
  readonly #made = new Map<string, Association>();

  constructor(accounts: Tables["accounts"]) {
    this.#rows = new Map(accounts.map((row) => [keyOf(row.Account, row.User, row.Partition), row]));
    this.#get(ROOT);
    for (const { Account = "", User, Partition } of accounts) this.#get(Account, User, Partition);
  }

  /** One that the table lacks is added, with one share and no limits of its own. */
  of(account: string, user: string, partition: string): Association {
    return this.#made.get(keyOf(account, user, partition)) ?? this.#get(account, user);
  }

  #get(Account: string, User?: string, Partition?: string, depth = 0): Association {
    const key = keyOf(Account, User, Partition);
    const known = this.#made.get(key);
    if (known) return known;
    if (depth > this.#rows.size + 2)
      throw new InputError(`The account ${Account} is among its own parents.`);
    const row = this.#rows.get(key) ?? { Account, User };
    const above = User ? Account : Account.toLowerCase() === ROOT ? "" : row.ParentName || ROOT;
    const parent = above ? this.#get(above, "", "", depth + 1) : undefined;
    const made = { index: this.all.length, row, parent, children: [] };
    parent?.children.push(made);
    this.all.push(made);
    this.#made.set(key, made);
    return made;
  }
}

/** From itself up to the root. */
export const lineOf = (association?: Association): Association[] =>
  association ? [association, ...lineOf(association.parent)] : [];
