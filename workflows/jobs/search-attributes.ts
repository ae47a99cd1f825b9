import { defineSearchAttributeKey } from '@temporalio/common';

export const SEARCH_ATTRIBUTES = {
  account: defineSearchAttributeKey('VarloomAccount', 'KEYWORD'),
  status: defineSearchAttributeKey('VarloomStatus', 'KEYWORD'),
};
