// On short lists these are quicker than splice, which makes an array for its result.

export function insertAt<T>(list: T[], place: number, value: T): void {
  for (let i = list.push(value) - 1; i > place; i--) list[i] = list[i - 1];
  list[place] = value;
}

export function removeAt(list: unknown[], place: number): void {
  for (let i = place + 1; i < list.length; i++) list[i - 1] = list[i];
  list.pop();
}
