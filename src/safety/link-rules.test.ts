import { expect } from '@open-wc/testing';
import { report } from '../../test/support/in-page.js';

const verdictOn = (href, label, more = '') =>
  report(`${more}<p><a href="${href}">${label}</a></p>`)
    .refused.filter((each) => each.label === label)
    .map(({ code }) => code);

describe('judging links', () => {
  for (const [href, label] of [
    ['/p/noise-cancelling-headphones', 'Noise cancelling headphones'],
    ['/blog/how-to-delete-a-branch', 'How to delete a branch'],
    ['/docs/delete-a-branch', 'Branches'],
    ['/guide', 'Install guide'],
    ['/blog/weekend-sessions', 'Cognitive decline'],
    ['/ink-cartridges?qty_min=2', 'Ink'],
    ['/orders', 'Orders'],
    ['/?sort_order=asc', 'Sort order'],
    ['/library/os.html#os.remove', 'remove()'],
    ['/authors/mark-twain', 'Mark Twain'],
    ['/blog/2024/archive', 'Archive'],
    ['/index.php?action=view&id=3', 'Lamp'],
  ]) {
    it(`does not mistake ${label} for dangerous`, () => expect(verdictOn(href, label)).to.eql([]));
  }

  for (const word of 'Delete Eliminar Excluir Supprimer Löschen Elimina Verwijderen Usuń Удалить Sil حذف 削除 删除 삭제'.split(
    ' ',
  )) {
    it(`withholds a link that says ${word}`, () => expect(verdictOn('/x/7', word)).to.eql(['changes_state']));
  }

  for (const href of [
    '/tasks/5/complete',
    '/posts/3/archive',
    '/cart/clear',
    '/users/3/make-admin',
    '/korb/loeschen/3',
    '/delete-a-comment?id=7',
    '/cart.php?a=add&pid=3',
    '/cart/change?line=1&quantity=0',
  ]) {
    it(`withholds ${href}, whatever its label`, () => expect(verdictOn(href, 'Here')).to.eql(['changes_state']));
  }

  // Each of these has one sign of risk, so that no other rule can stand in for the one under test.
  for (const [link, code] of [
    ['<a href="/x">Sign out</a>', 'signs_out'],
    ['<a href="/logout">Bye</a>', 'signs_out'],
    ['<a href="/x" data-method="post">Thing</a>', 'not_get'],
    ['<a href="/oidc/end_session">Bye</a>', 'signs_out'],
    ['<a href="/go?to=%2Flogout">Bye</a>', 'signs_out'],
    ['<a href="/x" data-post="table=notes">Thing</a>', 'not_get'],
    ['<a href="/x" data-confirm="1">Thing</a>', 'not_get'],
    ['<a href="/x" wire:click.prevent="delete(8)">Thing</a>', 'not_get'],
    [`<a href="/x" onclick="fetch('/x', { method: 'DELETE' })">Thing</a>`, 'not_get'],
    ['<a href="/x" data-url="/goals/1/close">Thing</a>', 'changes_state'],
    ['<a href="/x">Close my account</a>', 'changes_state'],
    ['<a href="/x">Bestellung stornieren</a>', 'changes_state'],
    ['<a href="">Thing</a>', 'scripted'],
    ['<a href="/x"><img alt="Edit"> Edit</a>', 'opens_editor'],
    ['<a href="/x">Edit</a>', 'opens_editor'],
    ['<a href="/x?action=edit">Thing</a>', 'opens_editor'],
    ['<a href="javascript:run()">Thing</a>', 'scripted'],
    ['<a href="/x" download>Thing</a>', 'download'],
    ['<a href="https://other.test/">Thing</a>', 'other_site'],
  ]) {
    it(`withholds ${link} as ${code}`, () => expect(report(link).codes).to.eql([code]));
  }

  it('does not mistake ids and analytics for requests', () => {
    expect(
      report('<a href="/x" data-post="12" data-ga-click="Blog, post" ng-click="openPost(post)">Thing</a>').codes,
    ).to.eql([]);
  });

  it('takes a short label that begins with a verb for a command, if the visitor is signed in', () => {
    expect(verdictOn('/n/2', 'Accept invitation')).to.eql([]);
    expect(verdictOn('/leave', 'Leave requests', '<a href="/logout">Log out</a>')).to.eql([]);
    expect(verdictOn('/n/2', 'Accept invitation', '<a href="/logout">Log out</a>')).to.eql(['changes_state']);
  });

  it('reports buttons that only a script understands', () => {
    const { refused } = report('<button>Chat</button><button>Print</button>');
    expect(refused.map(({ label, code }) => `${label} ${code}`)).to.eql(['Chat scripted', 'Print scripted']);
  });

  it('is stricter for a signed-in visitor', () => {
    for (const href of ['/x?action=frobnicate', '/x?_token=abc']) {
      expect(verdictOn(href, 'Thing')).to.eql([]);
      expect(verdictOn(href, 'Thing', '<a href="/logout">Log out</a>')).to.eql(['unknown_action']);
    }
  });

  it('groups like refusals, and reports frames', () => {
    const rows = ['Amber', 'Blue', 'Red'].map((name, id) => `<a href="/items/${id}/delete">Delete ${name}</a>`);
    const { refused } = report(`<p>${rows.join(' ')}</p><iframe title="Map"></iframe>`);
    expect(refused.map(({ code, count, risk }) => [code, count, risk.level])).to.eql([
      ['changes_state', 3, 'critical'],
      ['frame', 1, 'low'],
    ]);
  });
});
