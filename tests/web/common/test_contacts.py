"""How often a device's contact is written."""

from scorekeeper.store.access import links
from scorekeeper.web.common import contacts


def test_a_first_contact_is_written_at_once_and_later_ones_together(store, monkeypatch):
    link, book, seconds, writes = links.create_link("viewer"), contacts.ContactBook(), [1000.0], []
    store_contacts = links.store_contacts
    monkeypatch.setattr(contacts.time, "monotonic", lambda: seconds[0])
    monkeypatch.setattr(links, "store_contacts", lambda rows: (writes.append(len(rows)), store_contacts(rows)))

    def poll(after, address):
        seconds[0] += after
        writes.clear()
        for device in range(20):
            book.note(link.id, f"phone {device}", address)
        return list(writes)

    assert poll(0, "10.0.0.1") == [1] * 20
    assert [poll(after, "10.0.0.2") for after in (30, 30, 2, 3, 10)] == [[], [1], [], [19], []]
    [(_, devices)] = links.links_in_use()
    assert [device.address for device in devices] == ["10.0.0.2"] * 20


def test_a_contact_whose_link_a_restore_has_removed_is_left_out(store):
    link = links.create_link("viewer")
    links.store_contacts([links.Contact(each, "phone", "10.0.0.1", links.now()) for each in ("gone", link.id)])
    assert links.devices_in_touch() == 1
