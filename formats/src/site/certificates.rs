//! Where each numbered certificate lies. A record says where a share comes from only by naming one.

use railspec_engine::model::{Size, Table};
use railspec_engine::{CompanyId, Event, Holder, Refusal, Rules, SizeId, View};

use super::bad_record;

/// The president's certificate.
pub(super) const PRESIDENT: u16 = 0;
/// Shorts, and the shares that they make, are numbered after this or after the highest that there is.
const BEFORE_SHORTS: u16 = 9;

pub(super) struct Certificates(Table<CompanyId, Register>);

/// One company's certificates. One that moves goes to the end, so each holder's are in the order in which he got them.
struct Register {
    all: Vec<Certificate>,
    size: SizeId,
    /// Whether it was formed with no president. Its shares are then handed out from the last.
    was_formed: bool,
    /// The shares that were last given for the presidency.
    swapped: Vec<u16>,
}

#[derive(Clone, Copy)]
struct Certificate {
    number: u16,
    holder: Holder,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    President,
    Share,
    Odd(u8),
    Short,
}

/// Certificates of one company that an entry names.
#[derive(Clone)]
pub(super) struct Named {
    pub(super) company: CompanyId,
    /// The president's, and those of one share.
    pub(super) numbers: Vec<u16>,
    pub(super) holder: Holder,
    /// The number and percentage of an odd one among them, or of one that is given as change.
    pub(super) odd: Option<(u16, u8)>,
    pub(super) odd_is_change: bool,
}

/// The numbers of a size's ordinary certificates, and then of its odd ones.
fn numbers_of(size: &Size) -> (Vec<u16>, Vec<u16>) {
    let number = |place: usize| size.recorded_as.get(place).map_or(place as u16 + 1, |&stated| stated as u16);
    let ordinary = (size.whole_shares() - size.president).max(0) as usize;
    ((0..ordinary).map(number).collect(), (ordinary..ordinary + size.odd_certificates.len()).map(number).collect())
}

impl Certificates {
    pub(super) fn new(rules: &Rules) -> Certificates {
        Certificates(rules.companies.iter().map(|(company, _)| Register::new(rules, company)).collect())
    }

    /// Reads ids such as `ABC_3`, which must be distinct certificates that one holder has of one company.
    pub(super) fn named(&self, rules: &Rules, ids: &[String], change: Option<&String>) -> Result<Named, Refusal> {
        let find = |id: &String| {
            let found = id.rsplit_once('_').and_then(|(company, number)| {
                let company = rules.companies.find(company)?;
                Some((company, self.0[company].find(number.parse().ok()?)?))
            });
            found.ok_or_else(|| bad_record(format!("There is no certificate `{id}`.")))
        };
        let found = ids.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let &(company, first) = found.first().ok_or_else(|| bad_record("The list of `shares` is empty."))?;
        let is_repeat = |place: usize| found[..place].iter().any(|(_, it)| it.number == found[place].1.number);
        let is_stray =
            |&(its, it): &(_, Certificate)| (its, it.holder) != (company, first.holder) || it.form == Form::Short;
        if (1..found.len()).any(is_repeat) || found.iter().any(is_stray) {
            let message = "The certificates of one move must be distinct, of one company, and from one holder.";
            return Err(Refusal::new("no_share", message));
        }
        let change = change.map(find).transpose()?;
        let is_odd = |it: &Certificate| matches!(it.form, Form::Odd(_));
        let (mut odd, plain): (Vec<_>, Vec<_>) = found.into_iter().map(|(_, it)| it).partition(is_odd);
        odd.extend(change.map(|(_, it)| it));
        let odd = match odd[..] {
            [] => None,
            [Certificate { number, form: Form::Odd(percent), .. }] if change.is_none_or(|it| it.0 == company) => {
                Some((number, percent))
            }
            _ => {
                return Err(Refusal::new(
                    "no_share",
                    "One move deals in one odd certificate, and only that can be change.",
                ));
            }
        };
        let numbers = plain.into_iter().map(|it| it.number).collect();
        Ok(Named { company, numbers, holder: first.holder, odd, odd_is_change: change.is_some() })
    }

    pub(super) fn ordinary(&self, company: CompanyId, holder: Holder) -> Vec<u16> {
        self.0[company].held(holder, Form::Share)
    }

    pub(super) fn odd(&self, company: CompanyId, holder: Holder, percent: u8) -> Option<u16> {
        self.0[company].held(holder, Form::Odd(percent)).first().copied()
    }

    /// Follows what a move did. `named` are the certificates that its entry names.
    pub(super) fn follow(&mut self, view: View, events: &[Event], mut named: Option<Named>) {
        let (rules, named_odd) = (view.rules(), named.as_ref().and_then(|named| Some(named.odd?.0)));
        for (place, event) in events.iter().enumerate() {
            let successor = match events.get(place + 1) {
                Some(&Event::PresidentChanged { president, .. }) => president.map(Holder::Player),
                _ => None,
            };
            let follows_certificate = matches!(events[..place], [.., Event::CertificateMoved { .. }]);
            let is_presidency = |company, shares| view.size(company).president == i64::from(shares);
            let is_traded_for_certificate =
                |to| matches!(events.get(place + 1), Some(&Event::CertificateMoved { from, .. }) if from == to);
            match *event {
                Event::Started { company, player, .. } => self.0[company].give(&[PRESIDENT], Holder::Player(player)),
                Event::Formed { company, .. } => self.0[company].was_formed = true,
                Event::CompanyReset { company, .. } => self.0[company] = Register::new(rules, company),
                Event::Resized { company, size, to, .. } => self.0[company].resize(rules, size, to),
                Event::SharesMoved { company, from, to: None, shares, .. } => {
                    let register = &mut self.0[company];
                    register
                        .held(from, Form::Share)
                        .into_iter()
                        .rev()
                        .take(shares.into())
                        .for_each(|it| register.remove(it));
                }
                // An odd certificate has paid for the whole presidency, so that no share moves.
                Event::SharesMoved { company, to: Some(to), shares, .. }
                    if successor == Some(to) && follows_certificate && is_presidency(company, shares) =>
                {
                    self.0[company].give(&[PRESIDENT], to)
                }
                // It does so after all.
                Event::SharesMoved { company, to: Some(to), shares, .. }
                    if is_traded_for_certificate(to) && self.0[company].swapped.len() == usize::from(shares) =>
                {
                    self.0[company].undo_swap(to)
                }
                Event::SharesMoved { company, from, to: Some(to), shares, .. } => {
                    let register = &mut self.0[company];
                    let lies_there = |it: &mut Named| {
                        it.company == company
                            && it.numbers.iter().all(|&n| register.find(n).is_some_and(|it| it.holder == from))
                    };
                    let stays_president = view.president(company).map(Holder::Player) == Some(to);
                    let numbers = match named.take_if(lies_there) {
                        Some(named) => named.numbers,
                        None => register.unnamed(rules, (from, to), shares.into(), stays_president),
                    };
                    register.move_shares(rules, &numbers, (from, to), shares.into(), successor);
                }
                Event::WentShort { company, holder, shares, .. } => {
                    let Some(&Event::SharesMoved { to: Some(to), .. }) = events.get(place + 1) else { continue };
                    (0..shares).for_each(|_| self.0[company].go_short(holder, to));
                }
                Event::CertificateMoved { company, from, to, percent, .. } => {
                    let held = self.0[company].held(from, Form::Odd(percent));
                    let number = named_odd.filter(|number| held.contains(number)).or(held.first().copied());
                    self.0[company].give(number.as_slice(), to);
                }
                Event::SharesExchanged { old, company, .. } => {
                    let old = std::mem::replace(&mut self.0[old], Register::new(rules, old));
                    self.0[company].take_over(rules, old, successor);
                }
                Event::PresidentChanged { company, president: Some(player), .. } => {
                    // While several shares at a time are handed out, the certificate waits for its last president.
                    let is_handout = matches!(events[..place], [.., Event::SharesMoved { shares: 2.., .. }]);
                    if !(is_handout && self.0[company].is_unpresided()) {
                        self.0[company].swap(rules, Holder::Player(player));
                    }
                }
                _ => {}
            }
        }
    }
}

impl Register {
    fn new(rules: &Rules, company: CompanyId) -> Register {
        let size = rules.companies[company].size;
        let (ordinary, odd) = numbers_of(&rules.sizes[size]);
        let ordinary = ordinary.into_iter().map(|number| (number, Form::Share));
        let odd = odd
            .into_iter()
            .zip(&rules.sizes[size].odd_certificates)
            .map(|(number, part)| (number, Form::Odd(part.0 as u8)));
        let all = [(PRESIDENT, Form::President)].into_iter().chain(ordinary).chain(odd);
        let all = all.map(|(number, form)| Certificate { number, holder: Holder::Ipo, form }).collect();
        Register { all, size, was_formed: false, swapped: Vec::new() }
    }

    fn find(&self, number: u16) -> Option<Certificate> {
        self.all.iter().copied().find(|it| it.number == number)
    }

    fn held(&self, holder: Holder, form: Form) -> Vec<u16> {
        self.all.iter().filter(|it| it.holder == holder && it.form == form).map(|it| it.number).collect()
    }

    fn is_unpresided(&self) -> bool {
        self.find(PRESIDENT).is_some_and(|it| it.holder == Holder::Ipo)
    }

    fn remove(&mut self, number: u16) {
        self.all.retain(|it| it.number != number);
    }

    fn give(&mut self, numbers: &[u16], holder: Holder) {
        for &number in numbers {
            let certificate = self.find(number);
            self.remove(number);
            self.all.extend(certificate.map(|it| Certificate { holder, ..it }));
        }
    }

    fn create(&mut self, holder: Holder, form: Form) {
        let highest = self.all.iter().map(|it| it.number).fold(BEFORE_SHORTS, u16::max);
        self.all.push(Certificate { number: highest.saturating_add(1), holder, form });
    }

    fn resize(&mut self, rules: &Rules, size: SizeId, to: Holder) {
        let ((old, _), (new, _)) = (numbers_of(&rules.sizes[self.size]), numbers_of(&rules.sizes[size]));
        old.iter().filter(|number| !new.contains(number)).for_each(|&number| self.remove(number));
        let added = new.into_iter().filter(|number| !old.contains(number));
        self.all.extend(added.map(|number| Certificate { number, holder: to, form: Form::Share }));
        self.size = size;
    }

    /// The certificates that an effect moves.
    fn unnamed(&self, rules: &Rules, (from, to): (Holder, Holder), shares: usize, to_president: bool) -> Vec<u16> {
        let (held, presidency) = (self.held(from, Form::Share), rules.sizes[self.size].president as usize);
        let is_set_aside = matches!(to, Holder::Own(holder) if !rules.holders[holder].invests);
        if from != Holder::Ipo || !(self.was_formed || is_set_aside) {
            let presidency = self.held(from, Form::President);
            return held.into_iter().chain(presidency).take(shares).collect();
        }
        let takes_presidency = to_president && self.is_unpresided() && shares >= presidency;
        let ordinary = if takes_presidency { shares - presidency } else { shares };
        takes_presidency.then_some(PRESIDENT).into_iter().chain(held.into_iter().rev().take(ordinary)).collect()
    }

    /// The president's certificate moves whole. It is then swapped if there is a successor, and change is given.
    fn move_shares(
        &mut self,
        rules: &Rules,
        numbers: &[u16],
        (from, to): (Holder, Holder),
        shares: usize,
        successor: Option<Holder>,
    ) {
        self.give(numbers, to);
        if numbers.contains(&PRESIDENT) {
            successor.into_iter().for_each(|successor| self.swap(rules, successor));
            let moved = numbers.len() - 1 + rules.sizes[self.size].president as usize;
            let change: Vec<_> = self.held(to, Form::Share).into_iter().take(moved.saturating_sub(shares)).collect();
            self.give(&change, from);
        }
        self.close_shorts(to);
    }

    fn close_shorts(&mut self, holder: Holder) {
        for (share, short) in self.held(holder, Form::Share).into_iter().zip(self.held(holder, Form::Short)) {
            self.remove(share);
            self.remove(short);
        }
    }

    /// Gives a holder a short, and a share to hand over. If the receiver is short, the site only passes that short on.
    fn go_short(&mut self, holder: Holder, receiver: Holder) {
        match self.held(receiver, Form::Short).first() {
            Some(&short) => self.give(&[short], holder),
            None => {
                self.create(holder, Form::Share);
                self.create(holder, Form::Short);
            }
        }
    }

    /// Hands out the newest shares of the initial offer for those of another company, in the order of their numbers.
    fn take_over(&mut self, rules: &Rules, mut old: Register, successor: Option<Holder>) {
        let (old_size, unsold) = (&rules.sizes[old.size], self.held(Holder::Ipo, Form::Share));
        let mut newest = unsold[unsold.len().saturating_sub(old_size.shares as usize)..].iter();
        old.all.sort_by_key(|it| it.number);
        for Certificate { holder, form, .. } in old.all.iter().copied() {
            for _ in 0..if form == Form::President { old_size.president } else { 1 } {
                match (form == Form::Short, newest.as_slice()) {
                    (true, _) => self.create(holder, Form::Short),
                    (false, []) => self.create(holder, Form::Share),
                    (false, _) => self.give(newest.next().copied().as_slice(), holder),
                }
            }
        }
        successor.into_iter().for_each(|successor| self.swap(rules, successor));
        old.all.iter().for_each(|it| self.close_shorts(it.holder));
    }

    /// A new president takes the certificate for those that he has held longest. In a title with certificates of less
    /// than a share the site sorts them first, and so takes the latest. The initial offer gets them back in their old order.
    fn swap(&mut self, rules: &Rules, president: Holder) {
        let Some(former) = self.find(PRESIDENT).map(|it| it.holder).filter(|&former| former != president) else {
            return;
        };
        let mut given = self.held(president, Form::Share);
        let has_part_shares = |size: &Size| size.odd_certificates.iter().any(|part| part.0 * size.shares < 100);
        if former == Holder::Ipo || rules.sizes.in_play().any(|(_, size)| has_part_shares(size)) {
            given.reverse();
        }
        given.truncate(rules.sizes[self.size].president as usize);
        self.give(&given, former);
        self.give(&[PRESIDENT], president);
        self.swapped = given;
    }

    /// Puts the shares that were given for the presidency back where they were.
    fn undo_swap(&mut self, president: Holder) {
        let swapped = std::mem::take(&mut self.swapped);
        self.give(&swapped, president);
        self.all.rotate_right(swapped.len());
    }
}
