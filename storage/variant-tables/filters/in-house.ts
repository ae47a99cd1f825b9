import { textInteger } from '../../../common/parameters.js';
import { LARGEST_COUNT } from './bounds.js';
import { defineFilter } from './filter.js';

export const inHouseFilter = defineFilter({
  parameters: {
    max_in_house_carriers: textInteger(0, LARGEST_COUNT).optional().meta({
      title: 'In-house carriers ≤',
      description: "Carriers among the account's people, less those of the same case or job.",
    }),
  },
  condition: (statement, { commonRows }) =>
    Boolean(commonRows) && `get_bit(from_base64(${statement.text(commonRows!)})::BIT, row_id::INTEGER) = 0`,
});
