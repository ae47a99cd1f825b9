import type { ReactNode } from 'react';
import { useSession } from '../app/session.js';
import { Badge } from '../ui/badges.js';
import { Empty } from '../ui/notices.js';
import { TabbedPage } from '../ui/TabbedPage.js';
import { AuditTab } from './AuditTab.js';
import { KeysTab } from './KeysTab.js';
import { SettingsTab } from './SettingsTab.js';

export function AdminPage(): ReactNode {
  const { account, admin } = useSession().account;
  if (!admin)
    return <Empty title="This page is for admins">Ask an admin of your laboratory to make the change.</Empty>;
  return (
    <TabbedPage
      name="Admin"
      path="/admin"
      tabs={{ settings: <SettingsTab />, keys: <KeysTab />, audit: <AuditTab /> }}
    >
      <Badge title="The account">{account}</Badge>
    </TabbedPage>
  );
}
