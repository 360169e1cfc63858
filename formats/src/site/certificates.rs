//! Where each numbered certificate lies. A record says where a share comes from only by naming one.

use railspec_engine::model::Table;
use railspec_engine::{CompanyId, Event, Holder, Refusal, Rules, View};

use super::bad_record;

/// The president's certificate.
pub(super) const PRESIDENT: u8 = 0;

/// For each company, its certificates with their holders. One that moves goes to the end, so each holder's are in the
/// order in which he got them.
pub(super) struct Certificates(Table<CompanyId, Vec<(u8, Holder)>>);

/// Certificates of one company that an entry names.
#[derive(Clone)]
pub(super) struct Named {
    pub(super) company: CompanyId,
    pub(super) numbers: Vec<u8>,
    pub(super) holder: Holder,
}

impl Certificates {
    pub(super) fn new(rules: &Rules) -> Certificates {
        Certificates(rules.companies.map(|company| {
            let size = &rules.sizes[company.size];
            (0..=size.shares - size.president).map(|number| (number as u8, Holder::Ipo)).collect()
        }))
    }

    /// Reads ids such as `ABC_3`, which must be distinct certificates that one holder has of one company.
    pub(super) fn named(&self, rules: &Rules, ids: &[String]) -> Result<Named, Refusal> {
        let find = |id: &String| {
            let (company, number) = id.rsplit_once('_')?;
            let (company, number) = (rules.companies.find(company)?, number.parse().ok()?);
            Some((company, number, self.holder(company, number)?))
        };
        let found = ids.iter().map(|id| find(id).ok_or_else(|| bad_record(format!("There is no certificate `{id}`."))));
        let found = found.collect::<Result<Vec<_>, _>>()?;
        let &(company, _, holder) = found.first().ok_or_else(|| bad_record("The list of `shares` is empty."))?;
        let numbers: Vec<_> = found.iter().map(|&(_, number, _)| number).collect();
        let repeats = (1..numbers.len()).any(|place| numbers[..place].contains(&numbers[place]));
        if repeats || found.iter().any(|&(its, _, held_by)| (its, held_by) != (company, holder)) {
            return Err(Refusal::new(
                "no_share",
                "The certificates of one move must be distinct, of one company, and from one holder.",
            ));
        }
        Ok(Named { company, numbers, holder })
    }

    fn holder(&self, company: CompanyId, number: u8) -> Option<Holder> {
        self.0[company].iter().find(|&&(its, _)| its == number).map(|&(_, holder)| holder)
    }

    pub(super) fn ordinary(&self, company: CompanyId, holder: Holder) -> Vec<u8> {
        let held = self.0[company].iter().filter(|&&(number, held_by)| held_by == holder && number != PRESIDENT);
        held.map(|&(number, _)| number).collect()
    }

    fn give(&mut self, company: CompanyId, numbers: &[u8], to: Option<Holder>) {
        self.0[company].retain(|(number, _)| !numbers.contains(number));
        self.0[company].extend(numbers.iter().filter_map(|&number| Some((number, to?))));
    }

    /// Moves a holder's first ordinary certificates.
    fn give_first(&mut self, company: CompanyId, from: Holder, count: usize, to: Holder) {
        let numbers: Vec<_> = self.ordinary(company, from).into_iter().take(count).collect();
        self.give(company, &numbers, Some(to));
    }

    /// Follows what a move did. `named` are the certificates that its entry names.
    pub(super) fn follow(&mut self, view: View, events: &[Event], mut named: Option<Named>) {
        for (place, event) in events.iter().enumerate() {
            match *event {
                Event::Started { company, player, .. } => {
                    self.give(company, &[PRESIDENT], Some(Holder::Player(player)))
                }
                Event::SharesMoved { company, from, to: None, shares, .. } => {
                    let numbers: Vec<_> = self.ordinary(company, from).into_iter().rev().take(shares.into()).collect();
                    self.give(company, &numbers, None);
                }
                Event::SharesMoved { company, from, to: Some(to), shares, .. } => {
                    let lies_there = |it: &mut Named| {
                        it.company == company && it.numbers.iter().all(|&n| self.holder(company, n) == Some(from))
                    };
                    let numbers = named.take_if(lies_there).map(|named| named.numbers);
                    self.shares_moved(view, (company, from, to), shares.into(), numbers, events.get(place + 1));
                }
                Event::PresidentChanged { company, president: Some(player), .. } => {
                    self.swap(view, company, Holder::Player(player))
                }
                Event::Resized { company, size, to, .. } => {
                    let size = &view.rules().sizes[size];
                    let last = (size.shares - size.president) as u8;
                    self.0[company].retain(|&(number, _)| number <= last);
                    let new: Vec<_> = (0..=last).filter(|&number| self.holder(company, number).is_none()).collect();
                    self.give(company, &new, Some(to));
                }
                _ => {}
            }
        }
    }

    fn shares_moved(
        &mut self,
        view: View,
        (company, from, to): (CompanyId, Holder, Holder),
        shares: usize,
        named: Option<Vec<u8>>,
        next: Option<&Event>,
    ) {
        let numbers =
            named.unwrap_or_else(|| self.ordinary(company, from).into_iter().chain([PRESIDENT]).take(shares).collect());
        if !numbers.contains(&PRESIDENT) {
            return self.give(company, &numbers, Some(to));
        }
        // The president's certificate moves whole. It is then swapped if there is a successor, and change is given.
        self.give(company, &numbers, Some(to));
        if let Some(&Event::PresidentChanged { president: Some(successor), .. }) = next {
            self.swap(view, company, Holder::Player(successor));
        }
        let moved = numbers.len() - 1 + view.size(company).president as usize;
        self.give_first(company, to, moved.saturating_sub(shares), from);
    }

    /// A new president takes the certificate for those that he has held longest.
    fn swap(&mut self, view: View, company: CompanyId, president: Holder) {
        if let Some(old) = self.holder(company, PRESIDENT).filter(|&old| old != president) {
            self.give_first(company, president, view.size(company).president as usize, old);
            self.give(company, &[PRESIDENT], Some(president));
        }
    }
}
