import { defineUpdate } from '@temporalio/workflow';

/** Answers once PostgreSQL has the result or the error. */
export const classifiedUpdate = defineUpdate('classified');
