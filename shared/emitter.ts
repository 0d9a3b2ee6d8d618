/** One event's listeners. */
export class Emitter<Event = void> {
  #listeners = new Set<(event: Event) => void>();

  /** Returns the function that stops listening. */
  on(listener: (event: Event) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  get hasListeners(): boolean {
    return this.#listeners.size > 0;
  }

  emit(event: Event): void {
    for (const listener of this.#listeners) listener(event);
  }
}
