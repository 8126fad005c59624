import { COMMAND_IDS, commandOf, type CommandId } from "../../src-shared/commands.ts";

export interface Layer {
  /** Higher wins. */
  order: number;
  /** Hides every layer but those inside it, even one that a late reply mounts behind it. */
  modal: boolean;
  /** The order of the modal layer that it lies in. */
  inside: number | undefined;
  ids: CommandId[];
  run(id: CommandId): void;
}

export interface ActiveCommand {
  id: CommandId;
  /** False when a higher layer gave its key to another command; the menu can still run it. */
  hasKey: boolean;
}

function chordOf(id: CommandId): string {
  const { key, withControl } = commandOf(id);
  return key === undefined ? id : chord(key, withControl ?? false);
}

function chord(key: string, withControl: boolean): string {
  return withControl ? `Control+${key}` : key;
}

/** The layers of commands that apply now, highest first. */
export class CommandStack {
  #layers: Layer[] = [];
  #lastOrder = 0;
  #byId = new Map<CommandId, Layer>();
  #byChord = new Map<string, CommandId>();
  #active: ActiveCommand[] = [];
  readonly #listeners = new Set<() => void>();

  readonly nextOrder = (): number => ++this.#lastOrder;

  readonly active = (): ActiveCommand[] => this.#active;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  add(layer: Layer): () => void {
    this.#setLayers([...this.#layers, layer]);
    return () => this.#setLayers(this.#layers.filter((other) => other !== layer));
  }

  run(id: CommandId): void {
    this.#byId.get(id)?.run(id);
  }

  commandForKey(key: string, withControl: boolean): CommandId | undefined {
    return this.#byChord.get(chord(key, withControl));
  }

  #setLayers(layers: Layer[]): void {
    this.#layers = layers.toSorted((a, b) => b.order - a.order);
    this.#byId = new Map();
    this.#byChord = new Map();
    const modal = this.#layers.find((layer) => layer.modal);
    for (const layer of this.#layers.filter((each) => each === modal || each.inside === modal?.order)) {
      for (const id of layer.ids) {
        if (!this.#byId.has(id)) this.#byId.set(id, layer);
        if (!this.#byChord.has(chordOf(id))) this.#byChord.set(chordOf(id), id);
      }
    }
    this.#active = COMMAND_IDS.filter((id) => this.#byId.has(id)).map((id) => ({
      id,
      hasKey: this.#byChord.get(chordOf(id)) === id,
    }));
    for (const listener of this.#listeners) listener();
  }
}
