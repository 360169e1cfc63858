//! Estimates, each with its 95% confidence interval.

use serde::Serialize;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_964;

/// The same for Student's t, with 1 to 5 degrees of freedom.
const SMALL_T: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Estimate {
    pub(super) value: f64,
    /// One sample gives a mean no interval.
    pub(super) interval: Option<(f64, f64)>,
    pub(super) samples: usize,
}

/// The mean, with Student's interval.
pub(super) fn mean(samples: impl Iterator<Item = f64>) -> Option<Estimate> {
    let samples: Vec<_> = samples.collect();
    let (freedom, count) = (samples.len().checked_sub(1)?, samples.len() as f64);
    let value = samples.iter().sum::<f64>() / count;
    let interval = (freedom > 0).then(|| {
        let variance = samples.iter().map(|sample| (sample - value).powi(2)).sum::<f64>() / freedom as f64;
        let margin = student(freedom) * (variance / count).sqrt();
        (value - margin, value + margin)
    });
    Some(Estimate { value, interval, samples: samples.len() })
}

/// Beyond the table, Fisher's expansion is right to two decimal places.
fn student(freedom: usize) -> f64 {
    let n = freedom as f64;
    SMALL_T.get(freedom - 1).copied().unwrap_or(Z + 2.372_27 / n + 2.822_50 / n.powi(2) + 2.555_85 / n.powi(3))
}

/// How often something happened, with Wilson's interval. Each sample is from 0 to 1.
pub(super) fn share(samples: impl Iterator<Item = f64>) -> Option<Estimate> {
    let Estimate { value, samples, .. } = mean(samples)?;
    let (count, pull) = (samples as f64, Z * Z / samples as f64);
    let centre = (value + pull / 2.0) / (1.0 + pull);
    let margin = Z * ((value * (1.0 - value) + pull / 4.0) / count).sqrt() / (1.0 + pull);
    Some(Estimate {
        value,
        interval: Some(((centre - margin).clamp(0.0, value), (centre + margin).clamp(value, 1.0))),
        samples,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Option<Estimate>) -> String {
        let Estimate { value, interval, .. } = estimate.unwrap();
        format!("{value:.2} {:.2?}", interval.unwrap())
    }

    #[test]
    fn a_mean_has_students_interval() {
        assert_eq!(rounded(mean([1.0, 2.0, 3.0].into_iter())), "2.00 (-0.48, 4.48)");
        assert_eq!(rounded(mean((1..=10).map(f64::from))), "5.50 (3.33, 7.67)");
        assert_eq!(mean([4.0].into_iter()), Some(Estimate { value: 4.0, interval: None, samples: 1 }));
        assert_eq!(mean([].into_iter()), None);
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        assert_eq!(rounded(share((0..100).map(|it| f64::from(it < 50)))), "0.50 (0.40, 0.60)");
        assert_eq!(rounded(share((0..10).map(|_| 0.0))), "0.00 (0.00, 0.28)");
    }
}
