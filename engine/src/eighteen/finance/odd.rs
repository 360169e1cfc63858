//! Odd certificates: those, besides a president's, that are not one share.
//!
//! Few companies have any, so they are listed apart from the counted shares. A stake is all that a holder has of a
//! company, in hundredths of a share.

use crate::core::PlayerId;
use crate::eighteen::play::Play;
use crate::eighteen::state::OddCertificate;
use crate::eighteen::{Event, Move, Rules, View};
use crate::formula::{Money, Percent, Value};
use crate::ids::*;
use crate::vocabulary::Holder;

/// What a purchase or a sale deals in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Parcel {
    pub(crate) shares: u8,
    /// The percentage of an odd certificate that goes with them.
    pub(crate) odd: Option<u8>,
    /// That of one that goes the other way.
    pub(crate) change: Option<u8>,
}

impl Parcel {
    pub(crate) fn shares(shares: u8) -> Parcel {
        Parcel { shares, odd: None, change: None }
    }

    pub(crate) fn of(play: &Move) -> Parcel {
        let with_odd = |shares, percent, as_change: bool| Parcel {
            shares,
            odd: (!as_change).then_some(percent),
            change: as_change.then_some(percent),
        };
        match *play {
            Move::Buy { .. } => Parcel::shares(1),
            Move::Sell { shares, .. } => Parcel::shares(shares),
            Move::BuyOdd { percent, as_change, .. } => with_odd(as_change.into(), percent, as_change),
            Move::SellOdd { shares, percent, as_change, .. } => with_odd(shares, percent, as_change),
            _ => Parcel::default(),
        }
    }
}

impl Rules {
    /// Those that a company begins with.
    pub(crate) fn odd_certificates_of(&self, company: CompanyId) -> impl Iterator<Item = OddCertificate> {
        let parts = self.sizes[self.companies[company].size].odd_certificates.iter();
        let parts = parts.filter(move |_| !self.is_minor(company));
        parts.map(move |part| OddCertificate { company, percent: part.0 as u8, holder: Holder::Ipo })
    }
}

impl<'a> View<'a> {
    /// The percentage of each odd certificate that a holder has of a company.
    #[inline]
    pub fn odd_certificates(&self, holder: Holder, company: CompanyId) -> impl Iterator<Item = u8> + Clone + use<'a> {
        let held = self.state.odd_certificates.iter().filter(move |it| (it.company, it.holder) == (company, holder));
        held.map(|it| it.percent)
    }

    /// The same, each percentage once.
    pub(super) fn kinds_of_odd(&self, holder: Holder, company: CompanyId) -> impl Iterator<Item = u8> + use<'a> {
        let all = self.odd_certificates(holder, company);
        let is_first = move |earlier, percent| all.clone().take(earlier).all(|other| other != percent);
        let numbered = self.odd_certificates(holder, company).enumerate();
        numbered.filter(move |&(place, percent)| is_first(place, percent)).map(|(_, percent)| percent)
    }

    #[inline(always)]
    pub(crate) fn stake(&self, holder: Holder, company: CompanyId) -> Value {
        let odd = if self.state.odd_certificates.is_empty() { 0 } else { self.stake_of_all_odd(holder, company) };
        100 * self.net_shares(holder, company) + odd
    }

    #[cold]
    fn stake_of_all_odd(&self, holder: Holder, company: CompanyId) -> Value {
        self.odd_certificates(holder, company).map(|percent| self.odd_stake(company, percent)).sum()
    }

    /// What part of a company a holder has, with his odd certificates and less his shorts. It is rounded toward 0.
    pub fn percent_held(&self, holder: Holder, company: CompanyId) -> Percent {
        Percent(self.stake(holder, company) / self.size(company).shares)
    }

    fn odd_stake(&self, company: CompanyId, percent: u8) -> Value {
        Value::from(percent) * self.size(company).shares
    }

    pub(super) fn stake_in(&self, company: CompanyId, parcel: Parcel) -> Value {
        let stake = |percent: Option<u8>| percent.map_or(0, |percent| self.odd_stake(company, percent));
        100 * Value::from(parcel.shares) + stake(parcel.odd) - stake(parcel.change)
    }

    /// What an odd certificate comes to at some price for a share, rounded up.
    pub(crate) fn odd_price(&self, company: CompanyId, percent: u8, price: Money) -> Money {
        price.saturating_mul(self.odd_stake(company, percent)).saturating_add(99).div_euclid(100)
    }

    pub(crate) fn parcel_price(&self, company: CompanyId, parcel: Parcel, price: Money) -> Money {
        let odd_price = |percent: Option<u8>| percent.map_or(0, |percent| self.odd_price(company, percent, price));
        let shares = price.saturating_mul(parcel.shares.into());
        shares.saturating_add(odd_price(parcel.odd)).saturating_sub(odd_price(parcel.change))
    }

    /// Whether the odd certificates of a deal are where they must be. Change is less than one share.
    pub(super) fn has_odd_part(&self, company: CompanyId, parcel: Parcel, from: Holder, to: Holder) -> bool {
        let has = |holder, percent| self.odd_certificates(holder, company).any(|held| held == percent);
        let is_change = |percent| has(to, percent) && parcel.shares > 0 && self.odd_stake(company, percent) < 100;
        parcel.odd.is_none_or(|percent| has(from, percent)) && parcel.change.is_none_or(is_change)
    }
}

impl Play<'_> {
    pub(super) fn move_parcel(&mut self, company: CompanyId, from: Holder, to: Holder, parcel: Parcel) {
        if let Some(percent) = parcel.odd {
            self.move_certificate(company, from, to, percent.into());
        }
        self.transfer_shares(company, from, Some(to), parcel.shares);
        if let Some(percent) = parcel.change {
            self.move_certificate(company, to, from, percent.into());
        }
        self.review_company(company);
    }

    /// Moves an odd certificate, and leaves the company to be reviewed.
    pub(crate) fn move_certificate(&mut self, company: CompanyId, from: Holder, to: Holder, percent: Value) {
        let mut all = self.state.odd_certificates.iter_mut();
        let found = all.find(|it| (it.company, it.holder, it.percent.into()) == (company, from, percent));
        let Some(certificate) = found.filter(|_| to.can_hold(company)) else {
            let (from, to, name) = (self.name_of(from), self.name_of(to), &self.rules.companies[company].id);
            return self.fail(format!("{from} cannot give {to} an odd certificate of {percent}% of {name}"));
        };
        certificate.holder = to;
        self.log(Event::CertificateMoved { company, from, to, percent: percent as u8 });
    }

    /// A new president who has too few shares for the certificate gives odd ones for the rest, as far as they come to
    /// whole shares. They go to whoever had the certificate, or to the pool if he has sold it. Gives who has got them.
    pub(super) fn pay_for_presidency(
        &mut self,
        company: CompanyId,
        president: PlayerId,
        former: Holder,
    ) -> Option<Holder> {
        let (view, president) = (self.view(), Holder::Player(president));
        let lacking = 100 * (view.size(company).president - Value::from(view.shares(president, company)));
        let (mut given, mut stake) = (Vec::new(), 0);
        for percent in view.odd_certificates(president, company) {
            if stake < lacking || stake % 100 != 0 {
                stake += view.odd_stake(company, percent);
                given.push(percent);
            }
        }
        let shares = (stake / 100) as u8;
        let giver = [former, Holder::Pool].into_iter().find(|&it| view.shares(it, company) >= shares);
        let giver = giver.filter(|_| stake > 0 && stake % 100 == 0)?;
        given.into_iter().for_each(|percent| self.move_certificate(company, president, giver, percent.into()));
        self.transfer_shares(company, giver, Some(president), shares);
        Some(giver)
    }
}
