import { GroutError } from "../error.ts";

/** The server said no. `status` is HTTP's word for the cause, also where a socket was refused. */
export class Refusal extends GroutError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The server did not answer, or cannot just now. Trying again may work. */
export class Unreachable extends GroutError {}
