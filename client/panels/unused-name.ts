/** `wanted`, or failing that the first of "wanted 2", "wanted 3"… that nothing in the list has. */
export function unusedName(wanted: string, list: readonly { name: string }[]): string {
  const taken = new Set(list.map(({ name }) => name));
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted} ${count}`;
  return name;
}
