import { type JsonObject, listAt, stringAt } from '@keelguard/core/object/json';
import { UserError } from '@keelguard/core/object/user-error';

export const INTERRUPTED = 'it was interrupted';

/** A request that failed. */
export class ClusterError extends UserError {}

/** Every later request of the same run would fail for this cause too. */
export class HaltError extends ClusterError {}

/** The server could not be reached, or did not answer in time. */
export class NoAnswerError extends ClusterError {
  constructor(
    message: string,
    /** The system's error code, such as ECONNRESET. */
    readonly code?: string,
  ) {
    super(message);
  }
}

export interface Cause {
  reason: string;
  field: string;
  message: string;
}

/** A response that is no success. It may come from a gateway, so its body can have any shape. */
export class ApiError extends ClusterError {
  /** Such as `AlreadyExists`. */
  readonly reason: string;
  readonly causes: Cause[];
  /** False for the 404 of a path that is not served, which says nothing about the object. */
  readonly isMissingObject: boolean;

  constructor(
    readonly status: number,
    message: string,
    body: JsonObject = {},
  ) {
    super(message);
    this.reason = stringAt(body, 'reason');
    this.causes = listAt(body, 'details', 'causes').map((cause) => ({
      reason: stringAt(cause, 'reason'),
      field: stringAt(cause, 'field'),
      message: stringAt(cause, 'message'),
    }));
    this.isMissingObject = status === 404 && stringAt(body, 'details', 'name') !== '';
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** Whether the account lacks a right. A 403 from a firewall does not count. */
export function isForbidden(error: unknown): error is ApiError {
  return hasStatus(error, 403) && error.reason === 'Forbidden';
}

export function isFromAdmission({ message }: ClusterError): boolean {
  return /ValidatingAdmissionPolicy|admission webhook/.test(message);
}

/** Gives a cluster's failure as a value. Any other error is a fault of the program, and is thrown on. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | ClusterError> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof ClusterError) return error;
    throw error;
  }
}
