export const INVOICE_READER =
  'Extracts the totals and due dates from supplier invoices. Use when the user wants to read the totals from an invoice.';
export const BILL_PARSER =
  'Reads supplier invoices and returns their totals, tax and due dates. Use when the user asks to "extract invoice totals".';

/** Too few shared words to overlap, unless an embedding model finds both to be about `SLEEP`. */
export const NAP_PLANNER = 'Plans naps and a bedtime for a baby by age, wake windows and feeding routines.';
export const NIGHT_COACH =
  'Coaches tired parents through the night with a baby: bedtime, settling, routines and regressions.';
export const SLEEP = /baby|infant/;
