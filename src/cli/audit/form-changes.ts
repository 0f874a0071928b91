// How the forms of a route differ from a baseline's.
import type { FormEntry } from '../../inspect/forms.js';
import type { Baseline, Change } from './format.js';

type OldRoute = Baseline['routes'][number];
type OldForm = NonNullable<OldRoute['forms']>[number];

export interface FormChange {
  kind: Change['kind'];
  what: string;
}

export function describeForm({ label, tool, code }: Pick<FormEntry, 'label' | 'tool' | 'code'>): string {
  return `the form ${JSON.stringify(label)}${tool ? `, which ${tool} uses,` : code ? ', which is withheld,' : ''}`;
}

/** What is in one list more often than in the other. */
function surplusOf(all: string[], others: string[]): string[] {
  const surplus = [...all];
  for (const each of others) if (surplus.includes(each)) surplus.splice(surplus.indexOf(each), 1);
  return surplus;
}

/** One form, before and after its fields have changed. */
const isSameForm = (old: OldForm, now: FormEntry): boolean =>
  old.label === now.label && (old.action ?? now.action) === now.action;

function fieldChange(old: OldForm, now: FormEntry): string {
  const fields = old.fields ?? now.fields;
  const changes = Object.entries({ gained: surplusOf(now.fields, fields), lost: surplusOf(fields, now.fields) })
    .filter(([, names]) => names.length > 0)
    .map(([verb, names]) => `${verb} ${names.join(', ')}`);
  return `the form ${JSON.stringify(now.label)}${changes.length > 0 ? `, which has ${changes.join(' and ')},` : ''}`;
}

/** Forms with one action and the same fields are one entry, which has the label of each. */
function twinChanges({ labels }: OldForm, now: FormEntry, gone: Change['kind']): FormChange[] {
  if (!labels) return [];
  const [more, fewer, kind] =
    now.labels.length > labels.length ? [now.labels, labels, 'form_added' as const] : [labels, now.labels, gone];
  return surplusOf(more, fewer)
    .slice(0, more.length - fewer.length)
    .map((label) => ({
      kind,
      what: `a further form ${JSON.stringify(label)}, with the action and fields of another,`,
    }));
}

/** `named` are the tools whose change is reported, which says it for their forms too. */
export function formChanges(old: OldRoute, now: FormEntry[], named: string[], isAllSeen: boolean): FormChange[] {
  const gone = isAllSeen ? 'form_removed' : 'not_checked';
  const firstWord = (label: string): string | undefined => label.split(/[\s\d]/)[0];
  // The first release kept only its refusals, and made one of those that begin alike.
  const wasThere = ({ key, label, tool, code }: FormEntry): boolean =>
    old.forms?.some((form) => form.key === key) ??
    (tool !== undefined ||
      !code ||
      old.refused.some((refusal) => refusal.code === code && firstWord(refusal.label) === firstWord(label)));
  const isUnsaid = ({ tool }: { tool?: string }): boolean => !named.includes(tool ?? '');
  const missing = (old.forms ?? []).filter((form) => !now.some(({ key }) => key === form.key) && isUnsaid(form));
  const changes = now.flatMap((form): FormChange | FormChange[] => {
    const same = old.forms?.find(({ key }) => key === form.key);
    if (same) return twinChanges(same, form, gone);
    if (wasThere(form) || !isUnsaid(form)) return [];
    const at = missing.findIndex((each) => isSameForm(each, form));
    const [earlier] = at < 0 ? [] : missing.splice(at, 1);
    return earlier
      ? { kind: 'form_changed', what: fieldChange(earlier, form) }
      : { kind: 'form_added', what: describeForm(form) };
  });
  return [...changes, ...missing.map((form): FormChange => ({ kind: gone, what: describeForm(form) }))];
}
